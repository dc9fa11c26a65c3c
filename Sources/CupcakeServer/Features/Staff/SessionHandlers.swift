import CupcakeCore
import CupcakeProtocol
import Sodium

extension OpenSession: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        guard let (secret, typed) = signIn else { return try open(for: nil, on: nil, in: context) }
        let device = Sodium.digest(secret)
        return try context.check(pin: typed.pin, of: typed.name, on: device) { member throws(Refusal) in
            try open(for: member.name, on: device, in: context)
        }
    }

    private func open(for name: String?, on device: String?, in context: RequestContext<Self>) throws(Refusal)
        -> Answer<Reply>
    {
        let secret = Sodium.randomSecret()
        let session = Session(id: Sodium.digest(secret), name: name, device: device, since: context.now.timestamp)
        try context.commit(.staff(.signedIn(session)))
        return .reply(SecretReply(secret))
    }
}

extension GetSession: HandledOperation {
    func handle(in context: RequestContext<Self>) -> Answer<Reply> {
        let caller = context.caller
        let permissions = Permission.allCases.filter(caller.may).map(\.rawValue)
        return .reply(Reply(person: caller.isPerson ? caller.sender : nil, role: caller.role, permissions: permissions))
    }
}

extension CloseSession: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        guard let id = context.caller.session else {
            throw Refusal(faults: [FieldFault("session", .required, "is required: the secret of the session to end")])
        }
        try context.commit(.staff(.signedOut(id: id)))
        return .reply(Done())
    }
}

extension Approve: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        let (session, _, device) = try context.signIn()
        guard context.shop.staff.member(named: typed.name)?.role == .owner else {
            throw Refusal(faults: [FieldFault("name", .unknownValue, "must be an owner's")])
        }
        return try context.check(pin: typed.pin, of: typed.name, on: device) { owner in
            .reply(SecretReply(context.features.approvals.give(by: owner.name, inSession: session.id, at: context.now)))
        }
    }
}
