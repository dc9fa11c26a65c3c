import CupcakeCore
import CupcakeProtocol
import JSON

/// Events as the journal stores them. Stored data outlives this code, so a member's meaning never changes.
extension Event {
    /// Nil for what this version cannot have written.
    init?(json: JSON) {
        let number = json["number"].flatMap(orderNumber)
        switch json["event"]?.string {
        case "placed":
            guard let placement = Placement(json: json) else { return nil }
            self = .placed(placement)
        case "updated":
            guard let number, let status = json["status"].flatMap(OrderStatus.init(json:)) else { return nil }
            self = .updated(number: number, status: status)
        case "claimed":
            guard let number, let lease = json["lease"].flatMap(Token.init(json:)),
                let seconds = json["seconds"]?.int.flatMap(UInt32.init(exactly:))
            else { return nil }
            let key = json["key"].flatMap(Token.init(json:))
            self = .claimed(Claim(number: number, lease: lease, seconds: Int(seconds), key: key))
        case "leaseEnded":
            guard let number, let end = json["how"].flatMap(LeaseEnd.init(json:)) else { return nil }
            self = .leaseEnded(number: number, end)
        case "erased":
            guard let number else { return nil }
            self = .erased(number: number)
        case "skipped":
            guard let number else { return nil }
            self = .skipped(through: number)
        case "stock":
            guard let flavor = json["flavor"]?.string, let isSoldOut = json["soldOut"]?.bool else { return nil }
            self = .soldOut(flavor: flavor, isSoldOut)
        default:
            switch (json["event"]?.string, json["change"].flatMap(Change.init(json:))) {
            case ("favorite", .favorite(let change)): self = .favorite(change)
            case ("sandwich", .sandwich(let change)): self = .sandwich(change)
            default: return nil
            }
        }
    }

    /// Returns where in the writer a placed order stands, so that its reply need not encode it again.
    @discardableResult
    func writeMembers(to writer: inout JSONWriter) -> Range<Int>? {
        func begin(_ name: String, number: Int? = nil) {
            writer.member("event", name)
            writer.member("number", number)
        }
        switch self {
        case .placed(let placement):
            writer.member("event", "placed")
            return placement.writeMembers(to: &writer)
        case .updated(let number, let status):
            begin("updated", number: number)
            writer.member("status", status.rawValue)
        case .claimed(let claim):
            begin("claimed", number: claim.number)
            writer.member("lease", spelling: claim.lease)
            writer.member("seconds", claim.seconds)
            if let key = claim.key { writer.member("key", spelling: key) }
        case .leaseEnded(let number, let end):
            begin("leaseEnded", number: number)
            writer.member("how", end.rawValue)
        case .erased(let number):
            begin("erased", number: number)
        case .skipped(let number):
            begin("skipped", number: number)
        case .soldOut(let flavor, let isSoldOut):
            begin("stock")
            writer.member("flavor", flavor)
            writer.member("soldOut", isSoldOut)
        case .favorite(let change):
            begin("favorite")
            writer.object("change", Change.favorite(change).writeMembers)
        case .sandwich(let change):
            begin("sandwich")
            writer.object("change", Change.sandwich(change).writeMembers)
        }
        return nil
    }

    var payload: [UInt8] { JSONWriter.object { writeMembers(to: &$0) } }
}

extension Placement {
    convenience init?(json: JSON) {
        guard let order = json["order"].flatMap(Order.init(json:)), let day = json["day"].flatMap(Day.init(json:)),
            OrderBook.canHold(order, placedOn: day)
        else { return nil }
        self.init(
            order: order, key: json["key"].flatMap(Token.init(json:)), day: day,
            statedCountry: json["statedCountry"] != nil, statedDueDate: json["statedDueDate"] != nil)
    }

    fileprivate func writeMembers(to writer: inout JSONWriter) -> Range<Int> {
        if let key { writer.member("key", spelling: key) }
        writer.member("day", spelling: day)
        writer.member("statedCountry", statedCountry ? true : nil)
        writer.member("statedDueDate", statedDueDate ? true : nil)
        writer.key("order")
        let start = writer.written.count
        writer.object { order.writeMembers(to: &$0) }
        return start..<writer.written.count
    }
}

private func orderNumber(_ json: JSON) -> Int? {
    json.int.flatMap { (1...OrderBook.highestNumber).contains($0) ? $0 : nil }
}
