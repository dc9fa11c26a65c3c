import CupcakeCore
import Journal
import Posix

extension Maintenance {
    package func repair() throws -> [String] {
        try requireNoCluster()
        var losses = Losses()
        var scanner = try scanner()
        while let segment = try scanner.next() { try losses.add(segment, on: disk) }
        let isOlderCopy =
            try disk.recordsLostToOlderCopy > 0 || OrderFolder(disk: disk).latestNumber() > losses.lastNumber
        guard !losses.segments.isEmpty || isOlderCopy else {
            return ["\(disk.location) is sound; nothing was changed."]
        }

        let possible = losses.highestPossible(by: scanner.marker)
        let highest = possible != nil || isOlderCopy ? max(possible ?? 0, try highestNumber()) : 0
        let skip = highest > losses.lastNumber ? highest : nil
        let lastSequence = max(losses.highestSequence(by: scanner.marker), try Self.highestSequence(on: disk))
        // Without its cursor the daemon writes every order file again, so that each shows what the journal now does.
        try unlessMissing { () throws(SystemError) in
            try disk.remove(OrderFolder.cursorFile)
            try disk.syncDirectory(OrderFolder.name)
        }
        // If no order follows the damage, the skip is written with the mend. A repair that is cut short then reuses no number.
        var skipPayload = skip.map { Payload(.order(.skipped(through: $0))) }
        var lines = losses.places
        scanner = try self.scanner()
        while let segment = try scanner.next() {
            guard !segment.damage.isEmpty else { continue }
            let payload = possible != nil && segment.number == losses.segments.last ? skipPayload.take() : nil
            lines += try segment.mend(on: disk, payload: payload).map { "The damaged bytes are in \($0)." }
        }
        try Self.append(skipPayload.map { [$0] } ?? [], skippingThrough: lastSequence, on: disk)
        lines += reportLostOrders(losses, skippingThrough: skip) + (try reportLostChanges(losses))
        lines.append("Where nothing shows what a lost record was, it may have been any change.")
        return lines + (try verify())
    }

    private func reportLostOrders(_ losses: Losses, skippingThrough skip: Int?) -> [String] {
        func spelled(_ ranges: [ClosedRange<Int>]) -> String {
            ranges.map { $0.count == 1 ? "\($0.lowerBound)" : "\($0.lowerBound) to \($0.upperBound)" }
                .joined(separator: ", ")
        }
        let doubtful = losses.doubtful + (skip.map { [losses.lastNumber + 1...$0] } ?? [])
        var lines: [String] = []
        if !losses.lost.isEmpty { lines.append("Orders that are lost: \(spelled(losses.lost)).") }
        if !doubtful.isEmpty { lines.append("Orders that may be lost: \(spelled(doubtful)).") }
        if let skip { lines.append("The next order is number \(skip + 1).") }
        if !lines.isEmpty { lines.append("Look for their files under \(disk.location)/\(OrderFolder.name).") }
        return lines
    }

    /// Names each order that is still there but lost a record, by the damaged bytes and by the order's file.
    ///
    /// The file shows what to enter again, and the daemon will overwrite it. So a copy is set aside.
    private func reportLostChanges(_ losses: Losses) throws -> [String] {
        let (store, shop) = try Store.open(disk)
        let reader = store.log.makeReader()
        var lines: [String] = []
        var aside: String?
        for number in stride(from: 1, through: shop.orders.lastNumber, by: 1) where shop.orders[number] != nil {
            let order = try store.index.orders.location(of: number).read(with: reader).order
            let path = OrderFolder.path(of: order)
            let filed = try OrderFolder(disk: disk).order(at: path).flatMap { $0.id == order.id ? $0 : nil }
            let byFile = filed.map { LostChange.shown(by: $0, butNotBy: order) } ?? []
            let changes = Set(byFile + (losses.legibleEvents[number] ?? []).map(LostChange.init(eventName:)))
            guard !changes.isEmpty else { continue }
            let words = LostChange.allCases.filter(changes.contains).map(\.rawValue)
            lines.append("Order \(number) lost \(words.joined(separator: " and ")).")
            guard filed != nil, !order.isErased else { continue }
            let folder = try aside ?? disk.freshPathAside("before-repair")
            aside = folder
            try disk.makeDirectory(folder)
            try disk.replace("\(folder)/\(number).json", with: disk.contents(of: path) ?? [])
        }
        guard let aside else { return lines }
        return lines + [
            "Enter those changes again. The files in \(disk.location)/\(aside) show the orders as they were."
        ]
    }
}

private enum LostChange: String, CaseIterable {
    case amendment = "an amendment"
    case payment = "a payment"
    case refund = "a refund"
    case credit = "a credit"
    case void = "a void"
    case status = "a change of status"
    case erasure = "the record of its erasure"
    case other = "a record of another kind"

    init(eventName: String) {
        switch eventName {
        case "amended": self = .amendment
        case "paid": self = .payment
        case "refunded": self = .refund
        case "credited": self = .credit
        case "voided": self = .void
        case "updated", "claimed", "leaseEnded": self = .status
        case "erased": self = .erasure
        default: self = .other
        }
    }

    /// A file may lag behind the journal, so only what it has more of counts.
    static func shown(by filed: Order, butNotBy order: Order) -> [LostChange] {
        func progress(_ order: Order) -> [LostChange: Int] {
            let moved = order.payments.filter { $0.voids == nil }
            return [
                .amendment: order.revision, .payment: moved.count { $0.cents > 0 },
                .refund: moved.count { $0.cents < 0 }, .credit: order.credits.count,
                .void: order.payments.count - moved.count,
                .status: OrderStatus.allCases.firstIndex(of: order.status) ?? 0,
            ]
        }
        let kept = progress(order)
        return progress(filed).filter { $0.value > kept[$0.key, default: 0] }.map(\.key)
    }
}
