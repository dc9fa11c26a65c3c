import CupcakeCore
import CupcakeProtocol

extension ListStaff: HandledOperation {
    func handle(in context: RequestContext<Self>) -> Answer<Reply> { context.staff }
}

extension PutPerson: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        guard let pin else { return try put(pinHash: nil, in: context) }
        return context.hash(pin: pin) { hash throws(Refusal) in try put(pinHash: hash, in: context) }
    }

    private func put(pinHash: String?, in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        try context.commit(context.shop.staff.put(person, role: role, pinHash: pinHash).map(Event.staff))
        return context.staff
    }
}

extension RemovePerson: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        try context.commit(context.shop.staff.remove(person).map(Event.staff))
        return context.staff
    }
}

extension ChangePIN: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        let (_, name, device) = try context.signIn()
        return try context.check(pin: pin, of: name, on: device) { _ in
            context.hash(pin: newPIN) { hash throws(Refusal) in
                // The session may have been ended meanwhile.
                _ = try context.signIn()
                let role = context.shop.staff.member(named: name)?.role ?? .kitchen
                try context.commit(context.shop.staff.put(name, role: role, pinHash: hash).map(Event.staff))
                return .reply(Done())
            }
        }
    }
}

extension RequestContext where Asked.Reply == StaffReply {
    fileprivate var staff: Answer<StaffReply> { .reply(StaffReply(shop.staff.members.map(\.person))) }
}
