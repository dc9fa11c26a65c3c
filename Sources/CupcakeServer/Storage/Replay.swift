import CupcakeCore
import JSON
import Journal

extension Segment {
    /// Calls `visit` with each record, and its event if it has one. With `skimming`, a placed order has only what
    /// the shop keeps in memory.
    func forEachEvent(on disk: any Disk, skimming: Bool = false, _ visit: (Record, Event?) -> Void)
        throws(JournalError)
    {
        for record in records {
            let line = bytes[record.range]
            if skimming, let placement = line.withUnsafeBufferPointer(Placement.skim) {
                visit(record, .placed(placement))
                continue
            }
            let json = try? JSON(parsing: Array(line))
            let event = json.flatMap(Event.init(json:))
            // Its checksum is right, so whatever cannot be read here was meant, by a version that knows more.
            guard event != nil || json?["event"] == nil && (json?["seal"] ?? json?["gap"]) != nil else {
                throw .newerFormat(place(of: record.range.lowerBound, on: disk))
            }
            visit(record, event)
        }
    }
}

extension Placement {
    /// Picks the indexed values out of a `placed` record, which is several times faster than parsing it. Nil for a
    /// line that is laid out in any other way, which is then parsed in full.
    static func skim(_ line: Bytes) -> Placement? {
        var rest = line
        func skip(members count: Int) -> Bool { (0..<count).allSatisfy { _ in rest.take(until: ",") != nil } }
        @inline(__always) func text(_ label: StaticString) -> Bytes? { rest.take(label) ? rest.take(until: "\"") : nil }
        @inline(__always) func number(_ label: StaticString) -> Int? { rest.take(label) ? rest.takeNumber() : nil }

        guard skip(members: 3), rest.take(#""event":"placed""#) else { return nil }
        let key = text(#","key":""#).flatMap(Token.init(hex:))
        guard let day = text(#","day":""#).flatMap(Day.init(utf8:)) else { return nil }
        let (statedCountry, statedDueDate) = (rest.take(#","statedCountry":true"#), rest.take(#","statedDueDate":true"#))
        guard let orderNumber = number(#","order":{"number":"#), skip(members: 5),
            let quantity = number(#""quantity":"#), skip(members: 4), let flavor = text(#""flavor":""#),
            !flavor.contains(UInt8(ascii: "\\")), let dueDate = text(#","dueDate":""#).flatMap(Day.init(utf8:)),
            let currency = text(#","currency":""#), let total = number(#","totalCents":"#), skip(members: 5)
        else { return nil }
        var order = Order()
        (order.number, order.quantity, order.dueDate) = (orderNumber, quantity, dueDate)
        order.flavor = String(decoding: flavor, as: UTF8.self)
        order.currency = String(decoding: currency, as: UTF8.self)
        order.price = Price(cakes: total, flavor: 0, frosting: 0, sprinkles: 0)
        order.isErased = rest.take(#""erased":true"#)
        guard OrderBook.canHold(order, placedOn: day) else { return nil }
        return Placement(order: order, key: key, day: day, statedCountry: statedCountry, statedDueDate: statedDueDate)
    }
}
