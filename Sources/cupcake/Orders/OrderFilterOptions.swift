import Arguments
import CupcakeClient

private let statusOption = Option(
    "status", value: "STATUS", help: "Only orders with this status, or open for all that the shop has yet to deliver",
    repeatable: true, completion: .words(OrderStatus.names + ["open"]))
private let sinceOption = Option.day("since", help: "Only those placed on or after this day, or RFC 3339 time")
private let untilOption = Option.day("until", help: "Only those placed on or before this day, or RFC 3339 time")
private let dueOption = Option.day("due", help: "Only those due on this day")
private let searchOption = Option(
    "search", value: "TEXT", help: "Only those with this in the name, address, note or flavor")

extension OrderFilter {
    static let options = [statusOption, sinceOption, untilOption, dueOption, searchOption]

    init(_ session: Session) async throws {
        func bound(_ option: Option) async throws -> Bound? {
            if let bound = session.given.value(option).flatMap(Bound.init) { return bound }
            return try await session.day(option).map(Bound.day)
        }
        let statuses = try session.given.values(statusOption).flatMap { $0.split(separator: ",") }.flatMap { name in
            name.lowercased() == "open"
                ? OrderStatus.allCases.filter(\.isOpen) : [try OrderStatus(choosing: String(name), for: "--status")]
        }
        self.init(
            statuses: statuses, since: try await bound(sinceOption), until: try await bound(untilOption),
            dueDate: try await session.day(dueOption), search: session.given.value(searchOption))
    }
}
