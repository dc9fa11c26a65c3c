import CupcakeCore
import CupcakeProtocol
import Sodium

/// Hashing a PIN takes tens of milliseconds, so it is done on another thread. That is not the one for slow reads, whose low
/// priority would keep staff from signing in on a busy machine.
extension RequestContext {
    func hash(pin: String, then step: @escaping Step<String>) -> Answer<Asked.Reply> {
        afterJob(on: engine.housekeeping) {
            Sodium.hash(password: pin)
        } then: { hash throws(Refusal) in
            guard let hash else { throw Refusal(.busy, "the daemon is short of memory; try again") }
            return try step(hash)
        }
    }

    /// Goes on only if the PIN is the person's. The guess is stored first, so that no crash or failing disk can give it back.
    func check(pin: String, of name: String, on device: String, then step: @escaping Step<StaffMember>) throws(Refusal)
        -> Answer<Asked.Reply>
    {
        let (event, member, hash) = try shop.staff.guess(pinOf: name, on: device, at: now.timestamp)
        try commit(.staff(event))
        return afterSync {
            afterJob(on: engine.housekeeping) {
                Sodium.isPassword(pin, of: hash)
            } then: { isRight throws(Refusal) in
                // The person or the device may have been removed meanwhile.
                _ = try shop.staff.device(device, at: now.timestamp)
                guard let present = shop.staff.member(named: member.name), present.pinHash == hash else {
                    throw Refusal(.busy, "that person's PIN has just been changed; try again")
                }
                guard isRight else {
                    let message = "that PIN is wrong; try again"
                    throw Refusal(.forbidden, message, fields: [FieldFault("pin", .unknownValue, message)])
                }
                try commit(.staff(.guessedRight(device: device, name: present.name)))
                return try step(present)
            }
        }
    }

    /// The person and the device of the request's session.
    func signIn() throws(Refusal) -> (session: Session, name: String, device: String) {
        guard let session = caller.session.flatMap({ shop.staff.session($0, at: now.timestamp) }),
            let name = session.name, let device = session.device
        else { throw Refusal(.conflict, "this needs a person's session; sign in on a device with a PIN") }
        return (session, name, device)
    }
}
