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
        guard rest.skip(members: 3), rest.take(#""event":"placed""#) else { return nil }
        let key = rest.text(after: #","key":""#).flatMap(Token.init(hex:))
        guard let day = rest.text(after: #","day":""#).flatMap(Day.init(utf8:)) else { return nil }
        let (statedCountry, statedDueDate) = (
            rest.take(#","statedCountry":true"#), rest.take(#","statedDueDate":true"#)
        )
        guard let orderNumber = rest.number(after: #","order":{"number":"#), rest.skip(members: 5),
            let quantity = rest.number(after: #""quantity":"#), rest.skip(members: 4),
            let flavor = rest.text(after: #""flavor":""#),
            !flavor.contains(UInt8(ascii: "\\")),
            let dueDate = rest.text(after: #","dueDate":""#).flatMap(Day.init(utf8:)),
            let currency = rest.text(after: #","currency":""#), let total = rest.number(after: #","totalCents":"#),
            rest.skip(members: 5)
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

extension Bytes {
    fileprivate mutating func skip(members count: Int) -> Bool {
        for _ in 0..<count where take(until: ",") == nil { return false }
        return true
    }

    @inline(__always)
    fileprivate mutating func text(after label: StaticString) -> Bytes? { take(label) ? take(until: "\"") : nil }

    @inline(__always)
    fileprivate mutating func number(after label: StaticString) -> Int? { take(label) ? takeNumber() : nil }
}
