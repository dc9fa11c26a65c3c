import CupcakeValues

/// Sales by rate of tax, as a receipt or the summary of a period shows them.
package struct TaxTable: Sendable {
    package static let titles = ["Rate", "Net", "Tax", "Gross"]

    /// Each has a text for each title.
    package let rows: [[String]]
    /// For an order whose parts bear different rates, which bears which: "At 20%: Fudge and delivery".
    package private(set) var legend: [String] = []

    package init(_ rates: [RateTotal], currency: String) {
        rows = rates.map { [$0.label] + [$0.netCents, $0.taxCents, $0.grossCents].map { money($0, currency) } }
    }

    /// The table of an order's receipt. Nil if the order bears no tax and the shop has no tax number.
    package init?(for order: Order, from shop: ShopInfo) {
        guard shop.taxNumber != nil || !order.totals.taxes.isEmpty, !order.rates.isEmpty else { return nil }
        self.init(for: order)
    }

    package init(for order: Order) {
        self.init(order.rates, currency: order.currency)
        let parts =
            Array(zip(order.items.map(\.title), order.itemPercents))
            + (order.deliveryPercents.map { [("delivery", $0)] } ?? [])
        let titlesByRate = Dictionary(grouping: parts) { _, percents in
            percents.isEmpty ? "0%" : percents.map { "\($0)%" }.joined(separator: " and ")
        }
        guard titlesByRate.count > 1 else { return }
        legend = titlesByRate.map { "At \($0.key): \(listed($0.value.map(\.0)))" }.sorted()
    }
}

extension RateTotal {
    /// Such as "VAT 20%", or "0%" for what bears no tax.
    package var label: String { name.map { "\($0) \(percent)%" } ?? "\(percent)%" }
}

extension ShopInfo {
    /// Such as "Tax number: GB 123 4567 89".
    package var taxNumberInWords: String? { taxNumber.map { "Tax number: \($0)" } }
}

extension BookBasis {
    /// The sentence that tells a reader of the books which basis they show.
    package var inWords: String {
        switch self {
        case .placed: "Sales count on the day an order is placed, and each later change on its own day."
        case .paid: "Sales count on the day they are paid for."
        case .due: "Sales count on the day an order is due, as it stands now. This is a forecast, and can change."
        }
    }
}
