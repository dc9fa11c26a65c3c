import CupcakeCore
import JSON

@testable import CupcakeServer
@testable import TestSupport

/// `members` say what is credited, and may have more of the request's members after a comma.
func crediting(_ members: String, on number: Int = 1) -> String {
    #"{"op":"order.credit","order":\#(number),\#(members)}"#
}

func voiding(_ payment: Int, on number: Int = 1, options: String = "") -> String {
    #"{"op":"order.void","order":\#(number),"payment":\#(payment)\#(options)}"#
}

extension Rig {
    /// `members` are more of the request's, each after a comma.
    func books(_ members: String = "") throws -> Report {
        let reply = try ask(#"{"op":"report.get"\#(members)}"#)
        guard let report = Report(json: reply) else { throw Violation(description: "the report is \(reply.text)") }
        return report
    }

    /// Every page of the entries.
    func entries(_ members: String = "") throws -> [BookEntry] {
        var entries: [BookEntry] = []
        var after = ""
        while true {
            let reply = try ask(#"{"op":"report.entries"\#(members)\#(after)}"#)
            guard let page = reply["entries"]?.all(BookEntry.init(json:)) else {
                throw Violation(description: "the entries are \(reply.text)")
            }
            entries += page
            guard let next = reply["next"]?.int else { return entries }
            after = #","after":\#(next)"#
        }
    }

    func allOrders() throws -> [Order] {
        try ask(#"{"op":"order.list","limit":1000}"#)["orders"]?.all(Order.init(json:)) ?? []
    }

    /// Places an order, takes all its money in cash, and delivers it.
    @discardableResult
    func sell(_ items: String, _ extra: String = "") throws -> Order {
        let order = try order(placing(items: items, extra))
        try self.order(paying(order.totalCents, on: order.number))
        return try self.order(updating(order.number, to: .delivered, options: override))
    }

    func pass(days: Int) { wait(seconds: 0, step: days * 86400) }

    /// Holds the books of one currency against the orders, and against their own entries.
    func auditBooks() throws {
        let orders = try allOrders()
        let balances = orders.map(\.balanceCents)
        let paidParts = orders.map { min($0.costCents, max(0, $0.costCents - $0.balanceCents)) }
        for basis in BookBasis.allCases {
            let by = #","by":"\#(basis)""#
            let report = try books(by)
            let total = report.totals.first ?? Report.Total(currency: "")
            try demand(total.revenueCents == report.days.map(\.revenueCents).sum, "the days are not the total")
            try demand(total.taxCents == report.days.map(\.taxCents).sum, "the days' tax is not the total")
            try demand(
                total.owedToShopCents == balances.filter { $0 > 0 }.sum
                    && total.owedByShopCents == -balances.filter { $0 < 0 }.sum, "\(total) does not owe \(balances)")
            if basis == .paid {
                try demand(total.revenueCents == paidParts.sum, "\(total) is not what was paid for")
            } else {
                try demand(total.revenueCents - total.takenCents == balances.sum, "\(total) is not \(balances)")
                try demand(total.rates.byName == orders.flatMap(\.rates).byName, "\(total) is not the orders' rates")
            }
            if basis != .due { try audit(report, against: try entries(by + #","limit":40"#)) }
        }
    }

    private func audit(_ report: Report, against entries: [BookEntry]) throws {
        try demand(entries.map(\.day) == entries.map(\.day).sorted(), "the entries are not by day")
        let entered = entries.flatMap { entry in
            entry.payments.map { ("\(entry.day) \($0.method)", $0.cents) }
                + entry.rates.flatMap {
                    [
                        ("\(entry.day) sales", $0.grossCents), ("\(entry.day) tax", $0.taxCents),
                        ("\(entry.day) untaxed", $0.name == nil ? $0.netCents : 0),
                    ]
                }
        }
        let reported =
            report.payments.map { ("\($0.day) \($0.method)", $0.cents) }
            + report.days.flatMap {
                [
                    ("\($0.day) sales", $0.revenueCents), ("\($0.day) tax", $0.taxCents),
                    ("\($0.day) untaxed", $0.untaxedCents),
                ]
            }
        try demand(sums(of: entered) == sums(of: reported), "\(sums(of: entered)) are not \(sums(of: reported))")
        try demand(
            entries.flatMap(\.rates).byName == report.totals.flatMap(\.rates).byName,
            "the entries' rates are not the total")
    }
}

/// Without those that are 0.
private func sums(of amounts: [(String, Int)]) -> [String: Int] {
    Dictionary(amounts, uniquingKeysWith: +).filter { $0.value != 0 }
}

extension [Int] {
    var sum: Int { reduce(0, +) }
}

extension [RateTotal] {
    fileprivate var byName: [String: Int] {
        sums(
            of: flatMap { rate in
                let name = "\(rate.name ?? "") \(rate.percent)"
                return [
                    ("\(name) net", rate.netCents), ("\(name) tax", rate.taxCents), ("\(name) gross", rate.grossCents),
                ]
            })
    }

    /// Such as `20: 1250 + 250`.
    var figures: [String] { map { "\($0.percent): \($0.netCents) + \($0.taxCents)" } }
}

/// What reports have shown of the days that had ended, which no later report may show otherwise.
struct EndedDays {
    private var known: [BookBasis: (before: Day, days: [DaySales], payments: [Report.Payments])] = [:]

    /// `report` is of all days, and those before `today` have ended.
    mutating func observe(_ report: Report, by basis: BookBasis, today: Day) throws {
        func part(before day: Day) -> (before: Day, days: [DaySales], payments: [Report.Payments]) {
            (day, report.days.filter { $0.day < day }, report.payments.filter { $0.day < day })
        }
        if let earlier = known[basis] {
            try demand(part(before: earlier.before) == earlier, "\(earlier) became \(part(before: earlier.before))")
        }
        known[basis] = part(before: max(today, known[basis]?.before ?? today))
    }
}
