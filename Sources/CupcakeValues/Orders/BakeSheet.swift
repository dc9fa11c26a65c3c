import JSON

/// What is still to be baked for a day.
public struct BakeSheet: Equatable, Sendable {
    /// What is to be baked of one flavor, or of one custom item.
    public struct Line: Equatable, Sendable {
        /// The flavor's name, or the custom item's.
        public let flavor: String
        /// How many orders have it.
        public internal(set) var orders = 0
        /// How many cakes they have.
        public internal(set) var cakes = 0
        /// How many of the cakes get extra frosting.
        public internal(set) var frosted = 0
        /// How many of the cakes get sprinkles.
        public internal(set) var sprinkled = 0
        /// How many of the cakes get each of the shop's own extras.
        public internal(set) var extras: [String: Int] = [:]
    }

    /// What one order says about allergies.
    public struct Allergy: Equatable, Sendable {
        /// The order's number.
        public let number: Int
        /// What the customer wrote.
        public let allergies: String
        /// The order's items, such as `6 Vanilla`.
        public let items: [String]
    }

    /// The day that the sheet is for.
    public let dueDate: Day
    /// By flavor name.
    public private(set) var lines: [Line] = []
    /// By order number.
    public private(set) var allergies: [Allergy] = []
    /// How many of its orders were due on an earlier day.
    public private(set) var lateOrders = 0

    package init(dueDate: Day) { self.dueDate = dueDate }

    /// Counts the order, unless it is due after the sheet's day.
    package mutating func add(_ order: Order) {
        guard order.dueDate <= dueDate else { return }
        if order.dueDate < dueDate { lateOrders += 1 }
        if let text = order.allergies {
            allergies.append(
                Allergy(number: order.number, allergies: text, items: order.items.map { "\($0.quantity) \($0.title)" }))
        }
        var counted: Set<String> = []
        for item in order.items {
            let index = lines.firstIndex { $0.flavor >= item.title } ?? lines.count
            if index == lines.count || lines[index].flavor != item.title {
                lines.insert(Line(flavor: item.title), at: index)
            }
            if counted.insert(item.title).inserted { lines[index].orders += 1 }
            lines[index].cakes += item.quantity
            lines[index].frosted += item.extraFrosting ? item.quantity : 0
            lines[index].sprinkled += item.addSprinkles ? item.quantity : 0
            for extra in item.extras { lines[index].extras[extra, default: 0] += item.quantity }
        }
    }

    /// The sheet as a reply that says `ok`, on one line. Its lines stand under both `flavors` and `lines`.
    public var json: String {
        let text = JSONWriter.object { writer in
            writer.member("ok", true)
            writer.member("dueDate", dueDate)
            writer.member("lateOrders", lateOrders)
            for name: StaticString in ["flavors", "lines"] { writer.array(name, lines) { $0.object($1.writeMembers) } }
            writer.array("allergies", allergies) { writer, allergy in
                writer.object {
                    $0.member("number", allergy.number)
                    $0.member("allergies", allergy.allergies)
                    $0.member("items", allergy.items)
                }
            }
        }
        return String(decoding: text, as: UTF8.self)
    }
}

extension BakeSheet.Line {
    fileprivate func writeMembers(to writer: inout JSONWriter) {
        writer.member("flavor", flavor)
        writer.member("orders", orders)
        writer.member("cakes", cakes)
        writer.member("frosted", frosted)
        writer.member("sprinkled", sprinkled)
        writer.array("extras", extras.sorted { $0.key < $1.key }) { writer, extra in
            writer.object {
                $0.member("name", extra.key)
                $0.member("cakes", extra.value)
            }
        }
    }
}
