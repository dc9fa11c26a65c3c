import JSON

/// What can still be ordered for one day, and how full the day is.
public struct DaySummary: Equatable, Sendable {
    /// The day, in the shop's time zone.
    public let day: Day
    /// Whether anything can be due on it.
    public package(set) var isOpen = false
    /// The handovers for which the caller could place an order for it now.
    public package(set) var handovers: [Handover] = []
    /// How many more cakes it can take, or nil if it has no limit.
    public package(set) var cakesLeft: Int?
    /// By name, how many are left of whatever has a daily limit or is sold out.
    public package(set) var left: [String: Int] = [:]
    /// How many orders are due, without cancelled ones. Nil for a customer.
    public package(set) var orders: Int?
    /// How many cakes they have. Nil for a customer.
    public package(set) var cakes: Int?

    package init(day: Day) { self.day = day }
}

extension DaySummary {
    package init?(json: JSON) {
        guard let day: Day = json.read("day") else { return nil }
        self.init(day: day)
        isOpen = json["open"]?.bool ?? false
        handovers = json.read("handovers") ?? []
        cakesLeft = json["cakesLeft"]?.int
        for (name, count) in json["left"]?.members.map(\.self) ?? [] { left[name.string ?? ""] = count.int }
        orders = json["orders"]?.int
        cakes = json["cakes"]?.int
    }

    package func writeMembers(to writer: inout JSONWriter) {
        writer.member("day", day)
        writer.member("open", isOpen)
        writer.member("handovers", handovers.map(\.rawValue))
        writer.member("cakesLeft", orNull: cakesLeft)
        writer.object("left") { writer in
            for (name, count) in left.sorted(by: { $0.key < $1.key }) {
                writer.key(text: name)
                writer.value(count)
            }
        }
        writer.member("orders", orders)
        writer.member("cakes", cakes)
    }
}
