import CupcakeCore
import CupcakeProtocol
import Sodium

extension InviteDevice: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        let now = context.now.timestamp
        try context.shop.staff.checkRoomForDevice(at: now)
        let code = EnrolmentCode.make(from: context.engine.newToken().firstBits)
        try context.commit(
            .staff(.invited(Invitation(id: EnrolmentCode.hash(of: code), deviceName: deviceName, since: now))))
        let end = Timestamp(secondsSince1970: now.secondsSince1970 + Invitation.lifetimeSeconds)
        return .reply(Reply(code: code, expiresAt: end))
    }
}

extension EnrolDevice: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        let secret = Sodium.randomSecret()
        let event = try context.shop.staff.enrol(
            Sodium.digest(secret), withCode: EnrolmentCode.hash(of: code), at: context.now.timestamp)
        try context.commit(.staff(event))
        return .reply(SecretReply(secret))
    }
}

extension GetDevice: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        let staff = context.shop.staff
        let device = try staff.device(Sodium.digest(secret), at: context.now.timestamp)
        return .reply(Reply(device: device, staff: staff.members.map(\.person).filter(\.hasPIN)))
    }
}

extension ListDevices: HandledOperation {
    func handle(in context: RequestContext<Self>) -> Answer<Reply> { context.devices }
}

extension RemoveDevice: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        try context.commit(context.shop.staff.removeDevice(id).map(Event.staff))
        return context.devices
    }
}

extension RequestContext where Asked.Reply == DevicesReply {
    fileprivate var devices: Answer<DevicesReply> { .reply(DevicesReply(shop.staff.devices(at: now.timestamp))) }
}

/// Fifty random bits as a person can type them, such as `7KQ2M-X9D4T`.
private enum EnrolmentCode {
    /// It has no I, L, O or U.
    private static let alphabet = Array("0123456789ABCDEFGHJKMNPQRSTVWXYZ")

    static func make(from bits: UInt64) -> String {
        let letters = (0..<10).map { alphabet[Int(bits >> (5 * $0) & 31)] }
        return String(letters.prefix(5) + ["-"] + letters.suffix(5))
    }

    /// Case, spaces, dashes and the letters that look like digits make no difference.
    static func hash(of typed: String) -> String {
        let lookalikes: [Character: Character] = ["O": "0", "I": "1", "L": "1"]
        return Sodium.digest(
            String(typed.uppercased().filter { $0.isLetter || $0.isNumber }.map { lookalikes[$0] ?? $0 }))
    }
}
