import CupcakeCore
import JSON

extension OrderEvent {
    enum Name: String {
        case placed, amended, paid, refunded, credited, voided, card, updated
        case erased, erasedOutsideJournal, skipped, dayBegan
    }

    init?(record: JSON, named name: Name, withDetails: Bool) {
        let event: OrderEvent? =
            switch name {
            case .placed: Placement(record: record, withDetails: withDetails).map(Self.placed)
            case .amended: Amendment(record: record, withDetails: withDetails).map(Self.amended)
            case .paid, .refunded: PaymentEntry(record: record, isRefund: name == .refunded).map(Self.paid)
            case .credited: CreditEntry(record: record).map(Self.credited)
            case .voided: VoidEntry(record: record).map(Self.voided)
            case .card: CardEntry(record: record).map(Self.card)
            case .updated: StatusUpdate(record: record).map(Self.updated)
            case .dayBegan: record.entryDay.map(Self.dayBegan)
            case .erased: record.orderNumber.map(Self.erased)
            case .erasedOutsideJournal: record["id"]?.string.map(Self.erasedOutsideJournal)
            case .skipped: record.orderNumber.map(Self.skipped)
            }
        guard let event else { return nil }
        self = event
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
        case .credited(let entry):
            writer.event(Name.credited)
            entry.writeRecord(to: &writer)
        case .voided(let entry):
            writer.event(Name.voided)
            entry.writeRecord(to: &writer)
        case .card(let entry):
            writer.event(Name.card)
            entry.writeRecord(to: &writer)
        case .updated(let update):
            writer.event(Name.updated)
            update.writeRecord(to: &writer)
        case .dayBegan(let day):
            writer.event(Name.dayBegan)
            writer.member("day", day)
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
            let day = record.entryDay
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
        walkInMethod = record["walkInMethod"]?.string
    }

    fileprivate func writeRecord(to writer: inout JSONWriter) {
        writer.member("key", key)
        writer.member("day", day)
        writer.member("statedCountry", stated.hasCountry ? true : nil)
        writer.member("statedDueDate", stated.hasDueDate ? true : nil)
        writer.member("statedHandover", stated.handover?.rawValue)
        writer.member("statedSlot", stated.slot?.description)
        writer.member("imported", isImported ? true : nil)
        writer.member("walkInMethod", walkInMethod)
        writer.object("order") {
            order.writeMembers(to: &$0)
            $0.member("fingerprint", fingerprint.map { Int($0.bits) })
        }
    }
}

extension Amendment {
    fileprivate init?(record: JSON, withDetails: Bool) {
        guard let order = record["order"].flatMap({ OrderRevision.read($0, withDetails: withDetails) }),
            let changed: [OrderField] = record.read("changed"), let date = EntryDate(record: record)
        else { return nil }
        self.init(order: order, changed: changed, key: record.read("key"), date: date)
    }

    fileprivate func writeRecord(to writer: inout JSONWriter) {
        writer.member("number", order.number)
        writer.member("key", key)
        date.writeRecord(to: &writer)
        writer.member("changed", changed.map(\.description))
        writer.object("order", order.writeMembers)
    }
}

extension StatusUpdate {
    fileprivate init?(record: JSON) {
        guard let number = record.orderNumber, let status: OrderStatus = record.read("status"),
            let date = EntryDate(record: record), let kept = record["keepCents"].map(\.cents) ?? 0
        else { return nil }
        self.init(number: number, status: status, date: date)
        keptCents = kept
        isHoldEnded = record["holdEnded"] != nil
        // Only format 1 delivered an order without saying who did it. Such a record is never written again.
        isSettled = status == .delivered && record["by"] == nil
    }

    fileprivate func writeRecord(to writer: inout JSONWriter) {
        writer.member("number", number)
        writer.member("status", status.rawValue)
        writer.member("keepCents", unlessZero: keptCents)
        writer.member("holdEnded", isHoldEnded ? true : nil)
        date.writeRecord(to: &writer)
    }
}

extension EntryDate {
    fileprivate init?(record: JSON) {
        guard record["day"] != nil else {
            self = record.read("at").map(Self.instant) ?? .unknown
            return
        }
        guard let day = record.entryDay else { return nil }
        self = .day(day)
    }

    /// An instant is written with the record's stamp, so an old record that is erased keeps the date that it had.
    fileprivate func writeRecord(to writer: inout JSONWriter) {
        if case .day(let day) = self { writer.member("day", day) }
    }
}
