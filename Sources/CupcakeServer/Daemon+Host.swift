import CupcakeCore
import CupcakeProtocol
import Posix

extension Daemon: EngineHost {
    func feed(beside route: Route, forCustomer user: String?) -> FeedAccess? {
        sockets.feed(beside: route, forCustomer: user)
    }

    func complete(_ status: inout DaemonStatus) {
        if sockets.feeds.contains(where: { $0.subscriptionCount >= FeedSocket.mostSubscriptions }) {
            status.problems.append(
                "\(FeedSocket.mostSubscriptions) topics are being watched, and further ones get no heartbeats")
        }
        if sockets.feeds.contains(where: { $0.socket == nil }) {
            status.problems.append("the feed cannot bind its tcp port")
        }
        if let bindFailure, engine.isLeading { status.problems.append(bindFailure.description) }
        status.subscriptions = sockets.feeds.reduce(0) { $0 + $1.subscriptionCount }
        status.serverKey = startSettings.secretKey?.publicKey.z85
    }

    func reload(for requester: Requester?, then report: @escaping (Result<ReloadOutcome, Refusal>) -> Void) {
        manager.tell("RELOADING=1")
        engine.slowReads.run(for: requester) { [source] in
            Result { () throws(Failure) in try Settings(source) }
        } then: { [self] outcome in
            switch outcome {
            case .failure(let failure):
                let message = "the old settings stay in force: " + failure.lines.joined(separator: "; ")
                Log.error(message)
                manager.tell("READY=1\nSTATUS=Serving; the last reload failed")
                report(.failure(Refusal(.invalid, message)))
            case .success(let fresh):
                let names = fresh.needingRestart(since: startSettings)
                let warnings = fresh.menu.indexWarnings(replacing: engine.settings.menu)
                adopt(fresh)
                Log.info("reloaded the settings")
                for warning in warnings { Log.warning(warning.description) }
                if !names.isEmpty { Log.warning("restart the daemon to apply \(names.joined(separator: ", "))") }
                manager.tell("READY=1\nSTATUS=Serving")
                report(.success(ReloadOutcome(needsRestart: names, warnings: warnings)))
            }
        }
    }

    private func adopt(_ fresh: Settings) {
        // Revoked keys, and those that now have another name or role.
        let changed = engine.settings.clients.filter { fresh.clients[$0.key] != $0.value }.map(\.value.name)
        engine.adopt(fresh)
        guard !changed.isEmpty else { return }
        for feed in sockets.feeds { feed.dropSubscribers(withdrawingTopicsOf: changed) }
    }
}
