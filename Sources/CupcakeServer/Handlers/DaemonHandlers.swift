import CupcakeCore
import CupcakeProtocol
import Journal

extension DaemonOperation: HandledFeature {
    var operation: any HandledOperation.Type {
        switch self {
        case .hello: Hello.self
        case .status: GetStatus.self
        case .reload: Reload.self
        }
    }
}

extension Hello: HandledOperation {
    static let runsOnStandby = true

    func handle(in context: RequestContext<Self>) {
        let feed = context.engine.host?.feedEndpoint(beside: context.request.route)
        context.replyNow(
            Reply(
                role: context.caller.role, feed: feed, user: context.caller.user, today: context.now.today,
                cluster: context.engine.leadership?.status))
    }
}

extension GetStatus: HandledOperation {
    static let runsOnStandby = true

    func handle(in context: RequestContext<Self>) { context.replyNow(context.engine.status) }
}

extension Reload: HandledOperation {
    static let runsOnStandby = true

    func handle(in context: RequestContext<Self>) throws(Refusal) {
        guard let host = context.engine.host else { throw Refusal(.busy, "the daemon is stopping") }
        host.reload(for: context.request.route.connection) { outcome in
            switch outcome {
            case .success(let outcome):
                context.request.header.warnings += outcome.warnings
                context.replyNow(Reply(needsRestart: outcome.needsRestart))
            case .failure(let refusal): context.refuseNow(refusal)
            }
        }
    }
}

extension Engine {
    var status: DaemonStatus {
        var status = metrics.status(at: now)
        let freeBytes = store.disk.freeSpace?.bytes
        status.freeDiskBytes = freeBytes ?? 0
        status.orderFileLag = orderFiles?.lag ?? 0
        status.uncheckedSegments = segmentChecker.unchecked.count
        status.consumers = describe(metrics.synced.consumers)
        status.clientsFile = settings.clientsFile
        status.problems += [eraser.problem, orderFiles?.problem].compactMap(\.self)
        if let problem = DailyBackupNote.problem(on: store.disk, at: now.timestamp) { status.problems.append(problem) }
        if let freeBytes, freeBytes < Layout.reservedBytes {
            status.problems.append("only \(freeBytes >> 20) MiB of disk is free; make room")
        }
        if store.disk.whereabouts == .moved {
            status.problems.append(
                "\(store.disk.location) has been moved; move it back, or change dataDirectory before the next start")
        }
        if status.heldOrderCount > 0 {
            status.problems.append(
                "\(status.heldOrderCount) held after coming back from the kitchen; set each to accepted, or cancel it")
        }
        status.problems += metrics.synced.consumers.problems
        leadership?.complete(&status)
        host?.complete(&status)
        if status.isHealthy, !status.problems.isEmpty { status.health = "degraded" }
        return status
    }
}
