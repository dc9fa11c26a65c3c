import CupcakeCore
import CupcakeProtocol
import Journal

extension Hello: HandledOperation {
    static let usesShop = false

    func handle(in context: RequestContext<Self>) -> Answer<Reply> {
        // A feed admits by the key, so a connection gets its own feed whomever it speaks for.
        let feed = Caller.of(context.request.peer, among: context.engine.settings.clients).flatMap {
            context.engine.host?.feed(beside: context.request.route, for: $0)
        }
        return .reply(
            Reply(
                role: context.caller.role, feed: feed?.endpoint, privateTopic: feed?.privateTopic,
                user: context.caller.user, today: context.now.today,
                cluster: context.engine.leadership?.status))
    }
}

extension GetStatus: HandledOperation {
    static let usesShop = false

    func handle(in context: RequestContext<Self>) -> Answer<Reply> { .reply(context.engine.status) }
}

extension Reload: HandledOperation {
    static let usesShop = false

    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        guard let host = context.engine.host else { throw Refusal(.busy, "the daemon is stopping") }
        return context.later { report in
            host.reload(for: context.request.requester, then: report)
        } then: { result throws(Refusal) in
            let outcome = try result.get()
            context.request.header.warnings += context.features.settings.warnings
            return context.findOrders(affectedByChangeFrom: outcome.former, to: context.features.settings.inForce) {
                .reply(Reply(needsRestart: outcome.needsRestart, affected: $0))
            }
        }
    }
}

extension Engine {
    var status: DaemonStatus {
        var status = DaemonStatus()
        store.health.complete(&status, at: now)
        metrics.complete(&status, at: now)
        let counts = commitLoop.syncedCounts
        for kind in OrderStatus.allCases { status.orders[kind] = counts.byStatus[kind] }
        status.heldOrders = Array(counts.held.sorted().prefix(100))
        status.heldOrderCount = counts.held.count
        status.leases = counts.leases
        let freeBytes = store.disk.freeSpace?.bytes
        status.freeDiskBytes = freeBytes ?? 0
        status.orderFileLag = features.orderFiles?.lag ?? 0
        status.uncheckedSegments = segmentChecker.unchecked.count
        status.consumers = describe(counts.consumers)
        status.clientsFile = settings.clientsFile
        status.problems += [features.eraser.problem, features.orderFiles?.problem].compactMap(\.self)
        if let problem = DailyBackupNote.problem(on: store.disk, at: now.timestamp) { status.problems.append(problem) }
        if let freeBytes, freeBytes < Layout.reservedBytes {
            status.problems.append("only \(freeBytes >> 20) MiB of disk is free; make room")
        }
        if store.disk.locationCheck == .moved {
            status.problems.append(
                "\(store.disk.location) has been moved; move it back, or change dataDirectory before the next start")
        }
        if status.heldOrderCount > 0 {
            status.problems.append(
                "\(status.heldOrderCount) held after coming back from the kitchen; set each to accepted, or cancel it")
        }
        // A new time zone can put the books one day ahead, which mends itself.
        if case let day = shop.entryDay(at: now), day > now.today + 1 {
            status.problems.append("the books have reached \(day), so changes are entered on that day; check the clock")
        }
        status.problems += counts.consumers.problems + features.settings.problems + features.cards.problems(in: self)
        leadership?.complete(&status)
        host?.complete(&status)
        if status.isHealthy, !status.problems.isEmpty { status.health = "degraded" }
        return status
    }
}
