import CupcakeValues

/// The books' entries for an accountant: a row for each rate that an entry changes, and one for each payment.
///
/// `net`, `tax` and `gross` add up to the report's sales, and `amount` to its money taken. It has no personal details.
package struct EntriesCSV {
    private var table = FiguresCSV(titles: [
        "day", "order", "kind", "rate", "net", "tax", "method", "amount", "gross", "tax name", "currency", "by",
    ])

    package init() {}

    package var bytes: [UInt8] { table.bytes }

    package mutating func add(_ entry: BookEntry) {
        for rate in entry.rates { addRow(for: entry, rate: rate, payment: nil) }
        for payment in entry.payments { addRow(for: entry, rate: nil, payment: payment) }
    }

    private mutating func addRow(for entry: BookEntry, rate: RateTotal?, payment: MethodTotal?) {
        func amount(_ cents: Int?) -> FiguresCSV.Cell { .figure(cents.map(Currency(entry.currency).number) ?? "") }
        table.addRow([
            .text(entry.day.description), .figure(String(entry.number)), .text(entry.kind.rawValue),
            .figure(rate?.percent.description ?? ""), amount(rate?.netCents), amount(rate?.taxCents),
            .text(payment?.method ?? ""), amount(payment?.cents), amount(rate?.grossCents), .text(rate?.name ?? ""),
            .text(entry.currency), .text(entry.isByCustomer ? "customer" : entry.by ?? ""),
        ])
    }
}
