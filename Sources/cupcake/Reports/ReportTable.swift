import CupcakeClient

/// One table of a report, for a person or as CSV.
struct ReportTable {
    /// What each row is about.
    enum Subject: String, CaseIterable {
        case day, flavor, tax, method

        var emptyMessage: String {
            switch self {
            case .day, .flavor: "No orders found."
            case .tax: "No taxes found."
            case .method: "No payments found."
            }
        }
    }

    private struct Column {
        enum Kind {
            case count, money
            /// Money that many shops never have. A person is shown it only if some row does.
            case optionalMoney
        }

        let title: String
        let kind: Kind
        /// False where one order or one sale can count in several rows.
        var hasSum = true
        /// Its name in CSV, if that is not its title.
        var key: String?
    }

    private struct Row {
        let labels: [String]
        let currency: String
        let numbers: [Int]
    }

    private static let longestBar = 40

    private let subject: Subject
    private let labelTitles: [String]
    private let columns: [Column]
    private let rows: [Row]

    init(_ report: Report, per subject: Subject) {
        self.subject = subject
        let items = Column(title: "Items", kind: .count, key: "cakes")
        let revenue = Column(title: "Revenue", kind: .money)
        switch subject {
        case .day:
            labelTitles = ["Day"]
            let parts = ["Discount", "Delivery", "Tax"].map { Column(title: $0, kind: .optionalMoney) }
            columns = [Column(title: "Orders", kind: .count), items] + parts + [revenue]
            rows = report.days.map {
                let numbers = [$0.orders, $0.cakes, $0.discountCents, $0.deliveryCents, $0.taxCents, $0.revenueCents]
                return Row(labels: [$0.day.description], currency: $0.currency, numbers: numbers)
            }
        case .flavor:
            labelTitles = ["Flavor"]
            columns = [Column(title: "Orders", kind: .count, hasSum: false), items, revenue]
            rows = report.flavors.map {
                Row(labels: [$0.flavor], currency: $0.currency, numbers: [$0.orders, $0.cakes, $0.revenueCents])
            }
        case .tax:
            labelTitles = ["Tax", "Rate"]
            columns = [Column(title: "Amount", kind: .money), Column(title: "Net", kind: .money, hasSum: false)]
            rows = (report.taxes.isEmpty ? [] : report.totals).flatMap { total in
                total.rates.map {
                    let labels = [$0.name ?? "None", "\($0.percent)%"]
                    return Row(labels: labels, currency: total.currency, numbers: [$0.taxCents, $0.netCents])
                }
            }
        case .method:
            labelTitles = ["Method"]
            columns = [Column(title: "Amount", kind: .money)]
            let groups = Dictionary(grouping: report.payments) { [$0.method, $0.currency] }
            rows = groups.sorted { $0.key.lexicographicallyPrecedes($1.key) }.map { key, payments in
                Row(labels: [key[0]], currency: key[1], numbers: [payments.map(\.cents).reduce(0, &+)])
            }
        }
    }

    var isEmpty: Bool { rows.isEmpty }

    /// Every column, with amounts as bare numbers that a spreadsheet can add up.
    var csv: [UInt8] {
        let titles = (labelTitles + ["Currency"] + columns.map { $0.key ?? $0.title }).map { $0.lowercased() }
        var table = FiguresCSV(titles: titles)
        for row in rows {
            let figures = zip(columns, row.numbers).map {
                $0.kind == .count ? "\($1)" : Currency(row.currency).number($1)
            }
            table.addRow(texts: row.labels + [row.currency], figures: figures)
        }
        return table.bytes
    }

    /// The rows, followed by a total for each currency.
    var lines: [Line] {
        let shown = columns.indices.filter { index in
            columns[index].kind != .optionalMoney || rows.contains { $0.numbers[index] != 0 }
        }
        func cell(_ number: Int, at index: Int, _ currency: String, _ style: Line.Style? = nil) -> Line {
            Line(columns[index].kind == .count ? "\(number)" : money(number, currency), style)
        }
        let body = rows.map { row in row.labels.map(label) + shown.map { cell(row.numbers[$0], at: $0, row.currency) } }
        let totals = Dictionary(grouping: rows, by: \.currency).sorted { $0.key < $1.key }.map { currency, rows in
            let sums: [Line] = shown.map { index in
                let sum = rows.map { $0.numbers[index] }.reduce(0, &+)
                return columns[index].hasSum ? cell(sum, at: index, currency, .strong) : ""
            }
            return [Line("Total", .strong)] + labelTitles.dropFirst().map { _ in Line("") } + sums
        }
        let headings =
            labelTitles.map { Table.Column($0, subject == .day ? .fixed : .text) }
            + shown.map { Table.Column(columns[$0].title, .number, optional: columns[$0].kind == .optionalMoney) }
        let lines = Table.lines(headings, body + totals)
        return subject == .day && Screen.output.isTerminal ? withBars(lines) : lines
    }

    private func label(_ text: String) -> Line {
        guard subject == .day, let day = Day(text) else { return Line(text) }
        return "\(Day.weekdayNames[day.weekday].prefix(3)) \(day)"
    }

    /// Draws the last column of each row as a bar beside it. The first line has the titles.
    private func withBars(_ lines: [Line]) -> [Line] {
        let room = min(Self.longestBar, Screen.output.proseWidth - (lines.first?.width ?? 0) - 2)
        guard room > 0 else { return lines }
        let best = Dictionary(rows.map { ($0.currency, $0.numbers.last ?? 0) }, uniquingKeysWith: max)
        var lines = lines
        for (index, row) in rows.enumerated() {
            guard let cents = row.numbers.last, cents > 0 else { continue }
            let share = Double(cents) / Double(best[row.currency] ?? cents)
            lines[index + 1] = "\(lines[index + 1])  \(bar(cells: share * Double(room)), .accent)"
        }
        return lines
    }

    /// Draws a bar whose length is rounded down to an eighth of a cell, and is at least one eighth.
    private func bar(cells: Double) -> String {
        let (whole, eighths) = max(1, Int(cells * 8)).quotientAndRemainder(dividingBy: 8)
        return String(repeating: "█", count: whole) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths]
    }
}
