import CupcakeCore
import CupcakeProtocol
import Posix

extension Daemon: EngineHost {
    func feed(beside route: Route, for connection: Caller) -> FeedAccess? {
        sockets.feed(beside: route, for: connection)
    }

    func useTimeZone(named name: String?) {
        LocalTime.useZone(named: name.flatMap { LocalTime.isZoneName($0) ? $0 : nil })
        engine.now = .now
        followTimeZone()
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
            do throws(Failure) {
                let adopted = try adopt(outcome.get())
                Log.info("reloaded the settings")
                for problem in engine.features.settings.problems { Log.warning(problem) }
                if !adopted.needsRestart.isEmpty {
                    Log.warning("restart the daemon to apply \(adopted.needsRestart.joined(separator: ", "))")
                }
                manager.tell("READY=1\nSTATUS=Serving")
                report(.success(adopted))
            } catch {
                let message = "the old settings stay in force: " + error.lines.joined(separator: "; ")
                Log.error(message)
                manager.tell("READY=1\nSTATUS=Serving; the last reload failed")
                report(.failure(Refusal(.invalid, message)))
            }
        }
    }

    @discardableResult
    func adopt(_ fresh: Settings) throws(Failure) -> ReloadOutcome {
        // Revoked keys, and those that now have another name or role.
        let changed = engine.settings.clients.filter { fresh.clients[$0.key] != $0.value }.map(\.value.name)
        let keeper = engine.features.settings
        let former = (settings: keeper.inForce, document: keeper.document)
        do { try engine.adopt(fresh) } catch {
            throw Failure(.badSettings, lines: error.fields.map { "\(source.file ?? "the settings"): \($0)" })
        }
        for feed in sockets.feeds where !changed.isEmpty { feed.dropSubscribers(withdrawingTopicsOf: changed) }
        let isChanged = engine.isLeading && keeper.document != former.document
        return ReloadOutcome(
            needsRestart: fresh.needingRestart(since: startSettings), former: isChanged ? former.settings : nil)
    }
}
