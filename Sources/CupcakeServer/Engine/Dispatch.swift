import CupcakeCore
import CupcakeProtocol
import JSON

/// An operation with the daemon's handler for it.
protocol HandledOperation: Operation {
    /// Gives the request exactly one reply, now or later, or throws its refusal.
    ///
    /// If a batch fails, the request is read and handled again from the start.
    func handle(in context: RequestContext<Self>) throws(Refusal)

    /// Whether a cluster's standby answers it. By default only the leader does.
    static var runsOnStandby: Bool { get }

    /// A requirement only so that each operation gets a copy that is compiled for it. Do not implement it.
    static func run(
        _ request: PendingRequest, reading reader: inout RequestReader, as caller: Caller, in engine: Engine)
        throws(Refusal)
}

/// One feature's operations.
protocol HandledFeature: OperationName {
    var operation: any HandledOperation.Type { get }
}

/// Every operation, by its name.
enum OperationTable {
    private static let features: [any HandledFeature.Type] = [
        DaemonOperation.self, MenuOperation.self, PlacingOperation.self, OrderOperation.self, KitchenOperation.self,
        ReportOperation.self, ResortOperation.self, FavoritesOperation.self, SandwichOperation.self,
        PaymentOperation.self, EventOperation.self,
    ]

    static let all: [(name: String, operation: any HandledOperation.Type)] = features.flatMap { rows(of: $0) }

    private static let names = all.map { Array($0.name.utf8) }

    private static func rows(of feature: (some HandledFeature).Type) -> [(String, any HandledOperation.Type)] {
        feature.allCases.map { ($0.rawValue, $0.operation) }
    }

    /// A request that names no operation is an order to place.
    static func operation(named name: JSON?) throws(Refusal) -> any HandledOperation.Type {
        guard let name else { return PlaceOrder.self }
        let index = name.withUTF8 { name in names.firstIndex { $0.withUnsafeBufferPointer(name.equals) } }
        if let index { return all[index].operation }
        let known = all.map(\.name)
        let text = Text.excerpt(name.string ?? String(decoding: name.source, as: UTF8.self))
        let hint = Text.suggestion(for: text, among: known)
        let wayForward = hint.isEmpty ? "; use one of \(known.joined(separator: ", "))" : hint
        throw Refusal(.unknownOperation, "there is no operation \"\(text)\"\(wayForward)")
    }
}

extension Engine {
    /// Reads a request, checks its caller's rights, and runs its handler.
    func dispatch(_ request: PendingRequest) {
        do { try read(request) } catch { refuse(request, error) }
    }

    /// The refusal waits for the open batch, since it may rest on a change that is not synced yet.
    func refuse(_ request: PendingRequest, _ refusal: Refusal) {
        guard request.isAdmitted || responder.allowances.admit(request, to: .reads) else {
            return responder.refuse(request, Allowances.busy)
        }
        // This may be a change that is stored after all, or its retry. Its caller must not hear that nothing was done.
        let isInDoubt = metrics.mayHaveStoredFailedBatch && request.isChange
        commitLoop.hold(isInDoubt ? CommitLoop.unavailable : refusal, for: request)
    }

    private func read(_ request: PendingRequest) throws(Refusal) {
        let json: JSON
        do { json = try Request.object(in: request.body) } catch {
            request.header = ReplyHeader(unreadable: request.body)
            _ = try caller(of: request, onBehalfOf: nil)
            throw error
        }
        var reader = RequestReader(json, spellings: settings.spellings)
        request.header = reader.header
        let caller = try caller(of: request, onBehalfOf: reader.onBehalfOf)
        try OperationTable.operation(named: reader.operationName).run(request, reading: &reader, as: caller, in: self)
    }

    /// libzmq checks a key only when it connects, so it is looked up again for each request.
    private func caller(of request: PendingRequest, onBehalfOf customer: String?) throws(Refusal) -> Caller {
        guard let sender = Caller.of(request.peer, among: settings.clients) else {
            throw Refusal(.forbidden, "this key has been revoked; ask the shop to add a new one")
        }
        guard !request.route.envelope.isCutShort else { throw Envelope.tooLarge }
        guard let customer else { return sender }
        guard sender.isStaff else { throw Refusal(.forbidden, "only staff may send onBehalfOf; leave it out") }
        return sender.acting(for: customer)
    }
}

extension HandledOperation {
    static var runsOnStandby: Bool { false }

    static func run(
        _ request: PendingRequest, reading reader: inout RequestReader, as caller: Caller, in engine: Engine
    )
        throws(Refusal)
    {
        let operation = reader.read(Self.self)
        request.header = reader.header
        try caller.authorize(operation)
        guard let operation = consume operation else { throw Refusal(faults: reader.fields.faults) }
        if let leadership = engine.leadership, !leadership.isLeading, !runsOnStandby {
            // `busy` says that nothing was done, which is not known of a request whose batch has failed.
            guard request.mayCommit else { throw CommitLoop.unavailable }
            return engine.responder.refuse(request, leadership.refusal, standby: leadership.status)
        }

        request.workload = workload
        if !request.isAdmitted, workload != .immediate,
            !engine.responder.allowances.admit(request, to: workload == .change ? .changes : .reads)
        {
            return engine.responder.refuse(request, Allowances.busy)
        }
        try operation.handle(in: RequestContext(engine: engine, request: request, caller: caller))
    }
}
