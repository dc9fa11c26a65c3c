import JSON

/// What is still to be baked for a day.
public struct BakeSheet: Equatable, Sendable {
    /// What is to be baked of one flavor, product or custom item.
    public struct Line: Equatable, Sendable {
        /// The items' title.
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
        /// How many are needed for each of the day's slots. Those of late orders, and of orders with no slot, are left out.
        public internal(set) var bySlot: [TimeOfDay: Int] = [:]
    }

    /// What is to be piped on one item.
    public struct Message: Equatable, Sendable {
        /// The order's number.
        public let number: Int
        /// The order's slot.
        public let slot: TimeOfDay?
        /// The item, such as `1 Celebration cake (8 inch)`.
        public let item: String
        /// What the customer wrote.
        public let message: String
    }

    /// What one order says about allergies.
    public struct Allergy: Equatable, Sendable {
        /// The order's number.
        public let number: Int
        /// What the customer wrote.
        public let allergies: String
        /// The order's items, such as `6 Vanilla`.
        public let items: [String]
        /// Where the allergies name an allergen of one of the items.
        public let clashes: [Clash]
    }

    /// The day that the sheet is for.
    public let dueDate: Day
    /// By flavor name.
    public private(set) var lines: [Line] = []
    /// By order number.
    public private(set) var allergies: [Allergy] = []
    /// By order number.
    public private(set) var messages: [Message] = []
    /// How many of its orders were due on an earlier day.
    public private(set) var lateOrders = 0

    package init(dueDate: Day) { self.dueDate = dueDate }

    /// Counts the order, unless it is due after the sheet's day or awaits payment.
    package mutating func add(_ order: Order) {
        guard order.dueDate <= dueDate, !order.isAwaitingPayment else { return }
        if order.dueDate < dueDate { lateOrders += 1 }
        let words = order.items.map { "\($0.quantity) \($0.title)" }
        if let text = order.allergies {
            allergies.append(Allergy(number: order.number, allergies: text, items: words, clashes: order.clashes))
        }
        var counted: Set<String> = []
        for (item, words) in zip(order.items, words) {
            if let message = item.message {
                messages.append(Message(number: order.number, slot: order.slot, item: words, message: message))
            }
            let index = lines.firstIndex { $0.flavor >= item.title } ?? lines.count
            if index == lines.count || lines[index].flavor != item.title {
                lines.insert(Line(flavor: item.title), at: index)
            }
            if counted.insert(item.title).inserted { lines[index].orders += 1 }
            lines[index].cakes += item.quantity
            lines[index].frosted += item.extraFrosting ? item.quantity : 0
            lines[index].sprinkled += item.addSprinkles ? item.quantity : 0
            if let slot = order.slot, order.dueDate == dueDate {
                lines[index].bySlot[slot, default: 0] += item.quantity
            }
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
                    $0.objects("clashes", allergy.clashes) { $1.writeMembers(to: &$0) }
                }
            }
            writer.objects("messages", messages) { writer, message in
                writer.member("number", message.number)
                writer.member("slot", message.slot?.description)
                writer.member("item", message.item)
                writer.member("message", message.message)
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
        writer.objects("slots", bySlot.sorted { $0.key < $1.key }) { writer, row in
            writer.member("slot", row.key.description)
            writer.member("cakes", row.value)
        }
        writer.array("extras", extras.sorted { $0.key < $1.key }) { writer, extra in
            writer.object {
                $0.member("name", extra.key)
                $0.member("cakes", extra.value)
            }
        }
    }
}
