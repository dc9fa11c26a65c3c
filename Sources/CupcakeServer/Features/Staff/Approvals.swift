import CupcakeCore
import Sodium

/// An owner's leave for one refund, discount or override in somebody else's session.
final class Approval {
    fileprivate static let lifetimeMilliseconds = 300_000

    fileprivate let id: String
    fileprivate let owner: String
    fileprivate let endMilliseconds: Int
    private var spender: PendingRequest?

    fileprivate init(id: String, owner: String, at now: Moment) {
        self.id = id
        self.owner = owner
        endMilliseconds = now.elapsedMilliseconds + Self.lifetimeMilliseconds
    }

    /// Returns the owner's name, unless another request has changed something with this. A preview or a retry changes
    /// nothing, so it spends nothing.
    func spend(on request: PendingRequest) throws(Refusal) -> String {
        guard spender == nil || spender === request else { throw Approvals.ended }
        spender = request
        return owner
    }
}

/// The latest approval of each session. A restart drops them, and the owner then types their PIN again.
final class Approvals {
    fileprivate static let ended = Refusal(
        .forbidden, "that approval is used or out of date; ask an owner for their PIN again",
        fields: [FieldFault("approval", .required, "needs an owner's PIN")])

    private var bySession: [String: Approval] = [:]

    /// Returns the approval's secret.
    func give(by owner: String, inSession session: String, at now: Moment) -> String {
        let secret = Sodium.randomSecret()
        bySession = bySession.filter { $0.value.endMilliseconds > now.elapsedMilliseconds }
        bySession[session] = Approval(id: Sodium.digest(secret), owner: owner, at: now)
        return secret
    }

    func find(_ secret: String, for caller: Caller, in engine: Engine) throws(Refusal) -> Approval {
        guard let approval = caller.session.flatMap({ bySession[$0] }), approval.id == Sodium.digest(secret),
            approval.endMilliseconds > engine.now.elapsedMilliseconds,
            engine.shop.staff.member(named: approval.owner)?.role == .owner
        else { throw Self.ended }
        return approval
    }
}
