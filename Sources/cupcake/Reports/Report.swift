import Arguments
import CupcakeClient

private let sinceOption = Option.day("since", help: "The first day")
private let untilOption = Option.day("until", help: "The last day")
private let monthOption = Option(
    "month", value: "MONTH", help: "A whole month: YYYY-MM, this or last", completion: .words(["this", "last"]))
private let byOption = Option(
    "by", value: "DAY", help: "Count an order on the day it was placed (the default), was paid, or is due",
    completion: .words(BookBasis.names))
private let perOption = Option(
    "per", value: "ROW", help: "A row for each day (the default), flavor, tax or payment method",
    completion: .words(ReportTable.Subject.names))
private let summaryOption = Option("summary", help: "One page for an accountant: money, sales by rate, and debts")
private let entriesOption = Option("entries", help: "Every entry of the books, with who made it")
private let csvOption = Option("csv", help: "Write the table as CSV, without its totals")

extension Command {
    static let report = Command(
        "report", summary: "Show the books: sales, taxes and the money taken",
        details: """
            An order counts when it is placed, and each amendment, credit or cancellation on its own day. So a day that
            has ended never changes, and a figure can be negative. Revenue per flavor is that of the items less their
            discounts. A payment counts on the day it was made. A terminal gets bars for each day's revenue. --json has
            all the tables.
            """,
        options: [sinceOption, untilOption, monthOption, byOption, perOption, summaryOption, entriesOption, csvOption],
        examples: [
            "cupcake report", "cupcake report --since yesterday --per method", "cupcake report --month last --summary",
            "cupcake report --month 2030-01 --entries --csv > january.csv",
        ]
    ) { session in
        let given = session.given
        try given.forbid(csvOption, with: [Session.json, summaryOption])
        try given.forbid(summaryOption, with: [perOption, entriesOption])
        try given.forbid(entriesOption, with: [perOption])
        let basis: BookBasis = try given.choice(byOption) ?? .placed
        let subject: ReportTable.Subject = try given.choice(perOption) ?? .day
        let (since, until) = try await period(in: session)
        let books = ReportPeriod(since: since, until: until, basis: basis)
        if given.has(entriesOption) { return try await books.showEntries(asCSV: given.has(csvOption), in: session) }
        if given.has(summaryOption) { return try await books.showSummary(in: session) }
        let reply = try await session.reply(to: .books(since: since, until: until, by: basis))
        let table = ReportTable(try reply.value, per: subject)
        if table.isEmpty, !session.wantsJSON { Screen.error.say([Line(subject.emptyMessage)]) }
        guard given.has(csvOption) else { return try session.show(json: reply.json, or: table.lines) }
        try Screen.output.write(csv: table.csv)
    }
}

/// Which part of the books a report shows.
struct ReportPeriod {
    let since: Day?
    let until: Day?
    let basis: BookBasis
}

private func period(in session: Session) async throws -> (since: Day?, until: Day?) {
    try session.given.forbid(monthOption, with: [sinceOption, untilOption])
    guard let month = session.given.value(monthOption)?.lowercased() else {
        return try await (session.day(sinceOption), session.day(untilOption))
    }
    let first: Day?
    switch month {
    case "this": first = try await session.fetch(.hello).today.firstOfMonth
    case "last": first = try await (session.fetch(.hello).today.firstOfMonth + -1).firstOfMonth
    default: first = try session.given.value(monthOption, expected: "YYYY-MM, this or last") { Day($0 + "-01") }
    }
    return (first, first.map { ($0 + 31).firstOfMonth + -1 })
}

extension Day {
    fileprivate var firstOfMonth: Day { self + (1 - parts.day) }
}
