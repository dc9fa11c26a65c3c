import CupcakeClient

extension ReportPeriod {
    /// Prints the period's totals, which fit on a page however many orders it has.
    func showSummary(in session: Session) async throws {
        let shop = try await session.fetch(.shop)
        let today = try await session.fetch(.hello).today
        let dates = "from \(since?.description ?? "the start") " + (until.map { "to \($0)" } ?? "on")
        let caution = (until ?? today) < today ? nil : "The period has not ended, so these figures can still change."
        try await session.show(.books(since: since, until: until, by: basis)) { report in
            let heading = [shop.letterhead, [Line("Books \(dates)", .strong)] + prose(basis.inWords, caution)]
            return sections(
                heading + (report.totals.isEmpty ? [["Nothing was entered."]] : report.totals.flatMap(\.parts)))
        }
    }
}

extension Report.Total {
    fileprivate var parts: [[Line]] {
        func amount(_ cents: Int, _ style: Line.Style? = nil) -> Line { Line(money(cents, currency), style) }
        let total = Line("Total", .strong)
        return [
            Table.lines(
                [.init("Money taken", .text), .init(currency, .number)],
                methods.map { [Line($0.method), amount($0.cents)] } + [[total, amount(takenCents, .strong)]]),
            TaxTable(rates, currency: currency)
                .lines(adding: [[total] + [netCents, taxCents, revenueCents].map { amount($0, .strong) }]),
            Table.lines(
                [.init("At the period's end", .text), .init(currency, .number)],
                [["Owed to the shop", amount(owedToShopCents)], ["Owed by the shop", amount(owedByShopCents)]]),
        ]
    }
}
