import CupcakeCore
import CupcakeProtocol
import JSON

/// Passes requests to the engine, but for those about the daemon itself, which must not wait for the disk.
extension Daemon {
    private static let lowDiskBytes = 64 << 20

    func receive(_ message: Door.Message, atDoor index: Int) {
        let sender = sender(at: sockets.doors[index])
        let ticket = Ticket(
            message.body, spellings: settings.spellings, from: sender ?? .anonymous,
            route: Route(door: index, envelope: message.envelope), at: engine.now)
        if sender == nil {
            ticket.command = .failure(
                Refusal(.forbidden, "this key has been revoked; ask the shop to add a new one"))
        } else if message.hasTooManyFrames {
            let limit = "at most \(Door.mostEnvelopeFrames) frames of 255 bytes"
            ticket.command = .failure(Refusal(.tooLarge, "too much stands before the request; send \(limit)"))
        }
        switch ticket.command {
        case .success(.hello):
            engine.admit(ticket)
            engine.replyNow(ticket) { greet(ticket, in: &$0) }
        case .success(.status):
            engine.admit(ticket)
            engine.replyNow(ticket, status.writeMembers)
        case .success(.reload):
            guard engine.admitIfThereIsRoom(ticket) else { return }
            reload { [engine] outcome in
                switch outcome {
                case .success(let names): engine.replyNow(ticket) { $0.member("needsRestart", names) }
                case .failure(let refusal): engine.refuseNow(ticket, refusal)
                }
            }
        default:
            if engine.admitIfThereIsRoom(ticket) { engine.execute(ticket) }
        }
    }

    /// libzmq checked the key when the caller connected, but it may have been revoked since.
    private func sender(at door: Door) -> Caller? {
        switch door.trust {
        case .local: .local
        case .anonymous: .anonymous
        case .curve: door.socket.senderKey.flatMap { settings.clients[$0] }.map { .named($0.name, role: $0.role) }
        }
    }

    private func greet(_ ticket: Ticket, in writer: inout JSONWriter) {
        writer.member("protocol", protocolVersion)
        writer.member("version", productVersion)
        writer.member("role", ticket.caller.role.rawValue)
        writer.key("feed")
        if let feed = sockets.feed(besideDoor: ticket.route.door) {
            writer.value(feed.description)
        } else {
            writer.null()
        }
        writer.member("user", ticket.caller.user)
        writer.member("today", engine.now.today.description)
    }

    private var status: DaemonStatus {
        let free = disk.room?.bytes
        var problems = orderFiles?.problem.map { [$0] } ?? []
        if let free, free < Self.lowDiskBytes { problems.append("only \(free >> 20) MiB of disk is free; make room") }
        if sockets.feeds.contains(where: { $0.subscriptionCount >= Feed.mostSubscriptions }) {
            problems.append("\(Feed.mostSubscriptions) topics are being watched, and further ones get no heartbeats")
        }
        if sockets.feeds.contains(where: { $0.socket == nil }) { problems.append("the feed cannot bind its tcp port") }
        var status = engine.vitals.status(at: engine.now, problems: problems)
        status.freeDiskBytes = free ?? 0
        status.orderFileLag = orderFiles?.lag ?? 0
        status.subscriptions = sockets.feeds.reduce(0) { $0 + $1.subscriptionCount }
        status.clientsFile = settings.clientsFile
        status.serverKey = original.secretKey?.publicKey.z85
        return status
    }

    /// Gives the settings that need a restart. The files are read off this thread.
    func reload(then report: @escaping (Result<[String], Refusal>) -> Void) {
        manager.tell("RELOADING=1")
        engine.reader.run { [source] in
            Result { () throws(Failure) in try Settings(source) }
        } then: { [self] outcome in
            switch outcome {
            case .failure(let failure):
                let message = "the old settings stay in force: " + failure.lines.joined(separator: "; ")
                Log.error(message)
                manager.tell("READY=1\nSTATUS=Serving; the last reload failed")
                report(.failure(Refusal(.invalid, message)))
            case .success(let fresh):
                let names = fresh.needingRestart(since: original)
                adopt(fresh)
                Log.info("reloaded the settings")
                if !names.isEmpty { Log.warning("restart the daemon to apply \(names.joined(separator: ", "))") }
                manager.tell("READY=1\nSTATUS=Serving")
                report(.success(names))
            }
        }
    }

    private func adopt(_ fresh: Settings) {
        let changed = settings.clients.values.filter { fresh.clients[$0.publicKey] != $0 }
        settings = fresh
        fresh.apply(to: engine.shop)
        let former = changed.map { Caller.named($0.name, role: $0.role) }
        engine.dismissWaitingClaims { former.contains($0.ticket.sender) }
        guard changed.contains(where: { fresh.clients[$0.publicKey] == nil }) else { return }
        for feed in sockets.feeds { feed.dropSubscribers() }
    }
}
