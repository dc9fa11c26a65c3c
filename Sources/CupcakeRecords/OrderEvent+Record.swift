import CupcakeCore
import JSON

extension OrderEvent {
    enum Name: String {
        case placed, amended, paid, refunded, updated, erased, erasedOutsideJournal, skipped
    }

    init?(record: JSON, named name: Name, withDetails: Bool) {
        let event: OrderEvent? =
            switch name {
            case .placed: Placement(record: record, withDetails: withDetails).map(Self.placed)
            case .amended: Amendment(record: record, withDetails: withDetails).map(Self.amended)
            case .paid, .refunded: PaymentEntry(record: record, isRefund: name == .refunded).map(Self.paid)
            case .updated: Self.update(in: record)
            case .erased: record.orderNumber.map(Self.erased)
            case .erasedOutsideJournal: record["id"]?.string.map(Self.erasedOutsideJournal)
            case .skipped: record.orderNumber.map(Self.skipped)
            }
        guard let event else { return nil }
        self = event
    }

    private static func update(in record: JSON) -> OrderEvent? {
        guard let number = record.orderNumber, let status: OrderStatus = record.read("status") else {
            return nil
        }
        // Only format 1 delivered an order without saying who did it. Such a record is never written again.
        return .updated(number: number, status: status, isSettled: status == .delivered && record["by"] == nil)
    }

    func writeRecord(to writer: inout JSONWriter) {
        switch self {
        case .placed(let placement):
            writer.event(Name.placed)
            placement.writeRecord(to: &writer)
        case .amended(let amendment):
            writer.event(Name.amended)
            amendment.writeRecord(to: &writer)
        case .paid(let entry):
            writer.event(entry.isRefund ? Name.refunded : .paid)
            entry.writeRecord(to: &writer)
        case .updated(let number, let status, _):
            writer.event(Name.updated)
            writer.member("number", number)
            writer.member("status", status.rawValue)
        case .erased(let number):
            writer.event(Name.erased)
            writer.member("number", number)
        case .erasedOutsideJournal(let id):
            writer.event(Name.erasedOutsideJournal)
            writer.member("id", id)
        case .skipped(let number):
            writer.event(Name.skipped)
            writer.member("number", number)
        }
    }
}

extension Placement {
    fileprivate init?(record: JSON, withDetails: Bool) {
        guard let json = record["order"], let order = OrderRevision.read(json, withDetails: withDetails),
            let day: Day = record.read("day"), OrderBook.canHold(day)
        else { return nil }
        var stated = Stated()
        stated.hasCountry = record["statedCountry"] != nil
        stated.hasDueDate = record["statedDueDate"] != nil
        stated.handover = record.read("statedHandover")
        stated.slot = record.read("statedSlot")
        let fingerprint = order.isErased ? json["fingerprint"]?.int.flatMap(UInt16.init(exactly:)) : nil
        self.init(
            order: order, key: record.read("key"), day: day, stated: stated, isImported: record["imported"] != nil,
            fingerprint: fingerprint.map(Fingerprint.init(bits:)))
    }

    fileprivate func writeRecord(to writer: inout JSONWriter) {
        writer.member("key", key)
        writer.member("day", day)
        writer.member("statedCountry", stated.hasCountry ? true : nil)
        writer.member("statedDueDate", stated.hasDueDate ? true : nil)
        writer.member("statedHandover", stated.handover?.rawValue)
        writer.member("statedSlot", stated.slot?.description)
        writer.member("imported", isImported ? true : nil)
        writer.object("order") {
            order.writeMembers(to: &$0)
            $0.member("fingerprint", fingerprint.map { Int($0.bits) })
        }
    }
}

extension Amendment {
    fileprivate init?(record: JSON, withDetails: Bool) {
        guard let order = record["order"].flatMap({ OrderRevision.read($0, withDetails: withDetails) }),
            let changed: [OrderField] = record.read("changed")
        else { return nil }
        self.init(order: order, changed: changed, key: record.read("key"))
    }

    fileprivate func writeRecord(to writer: inout JSONWriter) {
        writer.member("number", order.number)
        writer.member("key", key)
        writer.member("changed", changed.map(\.description))
        writer.object("order", order.writeMembers)
    }
}

extension PaymentEntry {
    fileprivate init?(record: JSON, isRefund: Bool) {
        guard let number = record.orderNumber, record.cents("cents") ?? 0 > 0,
            let payment = Payment(json: record, sign: isRefund ? -1 : 1), OrderBook.canHold(payment.day)
        else { return nil }
        self.init(number: number, payment: payment, key: record.read("key"))
    }

    fileprivate func writeRecord(to writer: inout JSONWriter) {
        writer.member("number", number)
        writer.member("key", key)
        writer.member("cents", abs(payment.cents))
        writer.member("method", payment.method)
        writer.member("day", payment.day)
        writer.member("reference", payment.reference)
    }
}
