/// How many cakes of each flavor and topping are still to be baked.
public struct BakeSheet: Equatable, Sendable {
    public struct Line: Equatable, Sendable {
        public let flavor: String
        public internal(set) var orders = 0
        public internal(set) var cakes = 0
        public internal(set) var frosted = 0
        public internal(set) var sprinkled = 0
    }

    public let dueDate: Day
    /// By flavor name.
    public private(set) var lines: [Line] = []
    /// How many of its orders were due on an earlier day.
    public private(set) var lateOrders = 0

    package init(dueDate: Day) { self.dueDate = dueDate }

    /// Counts the order, unless it is due after the sheet's day.
    package mutating func add(_ order: Order) {
        guard order.dueDate <= dueDate else { return }
        if order.dueDate < dueDate { lateOrders += 1 }
        let index = lines.firstIndex { $0.flavor >= order.flavor } ?? lines.count
        if index == lines.count || lines[index].flavor != order.flavor {
            lines.insert(Line(flavor: order.flavor), at: index)
        }
        lines[index].orders += 1
        lines[index].cakes += order.quantity
        lines[index].frosted += order.extraFrosting ? order.quantity : 0
        lines[index].sprinkled += order.addSprinkles ? order.quantity : 0
    }
}
