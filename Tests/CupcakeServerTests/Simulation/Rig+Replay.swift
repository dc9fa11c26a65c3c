import CupcakeCore
import JSON
import Journal

@testable import CupcakeServer
@testable import TestSupport

extension Rig {
    /// Holds a daemon that has just started against one that replays a copy of its journal, without the checkpoint.
    func demandSameAsReplay(
        of disk: SimulatedDisk, settings: String, segmentSize: Int = 1 << 20, alsoAsking further: [String] = []
    ) throws {
        let copy = SimulatedDisk()
        copy.files = disk.files.filter { !$0.key.hasPrefix(Layout.checkpoint) }
        // Both may have a walk-in to finish. Its records get the same numbers only if segments end at the same places.
        let replayed = try Rig(copy, settings: settings, segmentSize: segmentSize, now: engine.now)
        for (own, theirs) in zip(try answers(with: further), try replayed.answers(with: further)) {
            try demand(own == theirs, "from the checkpoint \(own), and from a replay \(theirs)")
        }
    }

    private func answers(with further: [String]) throws -> [String] {
        // Taken first, because a report can store the start of a day, and with it the seal that begins a segment.
        let lastSequence = engine.store.lastSequence
        let orders = (0..<engine.shop.orders.lastNumber).map { #"order.history","order":\#($0 + 1)"# }
        let requests = [
            #"order.list","limit":1000"#, #"order.list","unpaid":true,"dueDate":"2030-01-02""#,
            #"report.get","by":"placed""#, #"report.get","by":"due""#, #"report.get","by":"paid""#,
            #"report.entries","limit":1000"#, #"slots.list","handover":"pickup""#,
            #"menu.get""#, #"sandwiches.get""#, #"favorites.get","user":"one""#, #"favorites.get","user":"two""#,
            #"favorites.get","user":"\#(SharedList.user)""#, #"events.consumers""#, #"events.stuck""#,
            #"events.read","after":0,"limit":1000"#, #"settings.get""#, #"settings.history""#, #"days.list""#,
            #"staff.list""#, #"devices.list""#,
        ]
        let replies = try ((requests + orders).map { #"{"op":"\#($0)}"# } + further).map { request in
            let reply = try ask(request)
            try demand(
                ["ok", further.contains(request) ? "forbidden" : "not_found"].contains(reply.code),
                "\(request) gave \(reply.text)")
            // Each start has an epoch and versions of its own.
            return reply.members.filter { !["epoch", "version"].contains($0.key.string) }.map(\.value.text).joined()
        }
        let status = engine.status
        let nextWaiting = engine.shop.hasWaitingOrder(at: engine.now)
        let counts = OrderStatus.allCases.map { status.orders[$0] }
        return replies + ["\(counts) \(status.heldOrders) \(status.leases) \(nextWaiting) \(lastSequence)"]
    }
}
