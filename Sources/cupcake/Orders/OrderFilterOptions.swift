import Arguments
import CupcakeClient

private let statusOption = Option(
    "status", value: "STATUS", help: "Only orders with this status, or open for all that the shop has yet to deliver",
    repeatable: true, completion: .words(OrderStatus.names + ["open"]))
private let sinceOption = Option.day("since", help: "Only those placed on or after this day, or RFC 3339 time")
private let untilOption = Option.day("until", help: "Only those placed on or before this day, or RFC 3339 time")
private let dueOption = Option.due(help: "Only those due on this day")
private let openOption = Option("open", help: "Only those that are not yet delivered or cancelled")
private let unpaidOption = Option("unpaid", help: "Only those on which something is owed")
private let overpaidOption = Option("overpaid", help: "Only those on which the shop owes something")
private let handoverOptions = HandoverOptions { "Only those for \($0)" }
private let searchOption = Option(
    "search", value: "TEXT", help: "Only those with these words in the customer's details or the items")

extension OrderFilter {
    static let options =
        [statusOption, openOption, unpaidOption, overpaidOption] + handoverOptions.all + [
            sinceOption, untilOption, dueOption, searchOption,
        ]

    init(_ session: Session) async throws {
        func bound(_ option: Option) async throws -> Bound? {
            if let bound = session.given.value(option).flatMap(Bound.init) { return bound }
            return try await session.day(option).map(Bound.day)
        }
        try session.given.forbid(openOption, with: [statusOption])
        let names = session.given.has(openOption) ? ["open"] : session.given.values(statusOption)
        let statuses = try names.flatMap { $0.split(separator: ",") }.flatMap { name in
            name.lowercased() == "open"
                ? OrderStatus.allCases.filter(\.isOpen) : [try OrderStatus(choosing: String(name), for: "--status")]
        }
        self.init(
            statuses: statuses, since: try await bound(sinceOption), until: try await bound(untilOption),
            dueDate: try await session.dueDay(dueOption), search: session.given.value(searchOption))
        handover = try handoverOptions.choice(in: session.given)
        isUnpaid = session.given.has(unpaidOption)
        isOverpaid = session.given.has(overpaidOption)
    }
}
