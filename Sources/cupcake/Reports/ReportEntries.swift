import Arguments
import CupcakeClient
import CupcakeProtocol
import JSON

extension ReportPeriod {
    /// Prints nothing until it has every page, so that a failure cannot leave a file that looks whole.
    func showEntries(asCSV: Bool, in session: Session) async throws {
        guard basis != .due else { throw UsageError("--entries needs --by placed or paid, since a forecast has none") }
        var entries: [BookEntry] = []
        var after: Int?
        repeat {
            let page = try await session.fetch(
                .entries(since: since, until: until, by: basis, after: after, limit: Request.largestPage))
            entries += page.entries
            after = page.next
        } while after != nil
        if entries.isEmpty, !session.wantsJSON { Screen.error.say(["No entries found."]) }
        guard asCSV else { return try session.show(json: Self.json(of: entries), or: Self.lines(of: entries)) }
        var csv = EntriesCSV()
        for entry in entries { csv.add(entry) }
        try Screen.output.write(csv: csv.bytes)
    }

    private static func json(of entries: [BookEntry]) -> String {
        let bytes = JSONWriter.object { writer in
            writer.member("ok", true)
            ListEntries.Reply(entries: entries, next: nil).writeMembers(to: &writer)
        }
        return String(decoding: bytes, as: UTF8.self)
    }

    private static func lines(of entries: [BookEntry]) -> [Line] {
        let columns: [Table.Column] = [
            .init("Day"), .init("Order", .number), .init("Kind"), .init("Sales", .number),
            .init("Tax", .number, optional: true), .init("Money", .text), .init("Who", .text, optional: true),
        ]
        return Table.lines(columns, entries.map { $0.cells.map { Line($0) } })
    }
}

extension BookEntry {
    fileprivate var cells: [String] {
        let sales = [revenueCents, rates.map(\.taxCents).reduce(0, &+)].map { rates.isEmpty ? "" : money($0, currency) }
        let moved = payments.map { "\(money($0.cents, currency)) \($0.method)" }.joined(separator: ", ")
        return [day.description, String(number), kind.rawValue] + sales + [
            kind == .card ? [moved, reason ?? ""].filter { !$0.isEmpty }.joined(separator: ": ") : moved,
            isByCustomer ? "a customer" : by ?? "",
        ]
    }
}
