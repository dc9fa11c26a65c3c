import CupcakeCore
import CupcakeProtocol
import JSON

/// An operation with the daemon's handler for it.
protocol HandledOperation: Operation {
    /// If a batch fails under the request, it is read and handled again from the start.
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply>

    /// False if the operation is about the daemon itself. A standby answers those too, and they wait for no sync.
    static var usesShop: Bool { get }
}

extension HandledOperation {
    static var usesShop: Bool { true }
}

extension Engine {
    /// Takes a request through every step up to its handler: parsing, `identifyCaller`, `schedule` and `execute`.
    func dispatch(_ request: PendingRequest) {
        request.startOver()
        do throws(Refusal) {
            var reader = RequestReader(try parse(request), spellings: spellings)
            request.header = reader.header
            let caller = try identifyCaller(of: request, as: reader.identity)
            let operation = try OperationName(requested: reader.operationName).operation
            schedule(request, for: operation, reading: &reader, as: caller)
        } catch {
            guard error.code == .busy else { return responder.refuse(request, with: error) }
            responder.turnAway(request, with: error, standby: leadership?.status)
        }
    }

    private func parse(_ request: PendingRequest) throws(Refusal) -> JSON {
        do { return try Request.message(request.body) } catch {
            request.header = ReplyHeader(unreadable: request.body)
            // A caller whose key is revoked is told that, whatever it sends.
            _ = try identifyCaller(of: request, as: Identity())
            throw error
        }
    }

    /// libzmq checks a key only when it connects, so the key is looked up again for each request.
    private func identifyCaller(of request: PendingRequest, as identity: Identity) throws(Refusal) -> Caller {
        guard let sender = Caller.of(request.peer, among: settings.clients) else {
            throw Refusal(.forbidden, "this key has been revoked; ask the shop to add a new one")
        }
        request.requester.group =
            sender.role == .customer ? .customers : identity.onBehalfOf == nil ? .staff : .visitors
        guard !request.route.envelope.isCutShort else { throw Envelope.tooLarge }
        var caller = sender
        if let customer = identity.onBehalfOf {
            caller = try sender.acting(for: customer)
        } else if identity.actingAs != nil || identity.session != nil {
            // A standby may not have heard of the person yet, and must not tell them that they are signed out.
            if let leadership, !leadership.isLeading { throw leadership.refusal }
            caller = try person(behind: sender, as: identity)
        }
        if let secret = identity.approval {
            caller.approval = try features.approvals.find(secret, for: caller, in: self)
        }
        return caller
    }

    private func person(behind sender: Caller, as identity: Identity) throws(Refusal) -> Caller {
        if let name = identity.actingAs { return try sender.acting(as: name, among: shop.staff) }
        return try sender.acting(inSession: identity.session ?? "", among: shop.staff, at: now.timestamp)
    }

    /// Executes the request now, puts it off, or turns it away. This comes before its arguments are read, so that turning
    /// a flood away takes little time.
    private func schedule<Asked: HandledOperation>(
        _ request: PendingRequest, for _: Asked.Type, reading reader: inout RequestReader, as caller: Caller
    ) {
        guard Asked.workload == .immediate || responder.allowances.admit(request, isChange: Asked.workload == .change)
        else { return responder.turnAway(request) }
        let context = RequestContext<Asked>(engine: self, request: request, caller: caller)
        guard Asked.workload == .read else { return execute(&reader, in: context) }
        readPacer.pace(request) {
            let before = responder.encodedBytes
            execute(&reader, in: context)
            return request.body.count + responder.encodedBytes - before
        }
    }

    /// Reads the arguments, checks the permissions, and runs the handler.
    private func execute<Asked: HandledOperation>(_ reader: inout RequestReader, in context: RequestContext<Asked>) {
        let request = context.request
        let operation = reader.read(Asked.self)
        request.header = reader.header
        do { try context.caller.authorize(operation) } catch { return responder.refuse(request, with: error) }
        guard let operation else { return responder.refuse(request, with: Refusal(faults: reader.fields.faults)) }
        if Asked.usesShop, let leadership, !leadership.isLeading {
            return responder.turnAway(request, with: leadership.refusal, standby: leadership.status)
        }
        request.isChange = Asked.workload == .change || Asked.workload == .slowChange
        request.mayShowUnsynced = Asked.usesShop
        context.run { () throws(Refusal) in try operation.handle(in: context) }
    }
}
