import CupcakeCore
import CupcakeProtocol
import Sodium

/// What the transport says about who sent a request.
enum Peer {
    /// On ipc, which file permissions guard.
    case local(user: String)
    /// On tcp without CURVE.
    case anonymous
    /// The public key in Z85.
    case curve(key: String?)
}

/// Whom a request is handled as. This is the one place that decides what a caller may do.
struct Caller {
    /// The list of favorites of every caller who has no key.
    static let sharedUser = "shared"

    private(set) var role: Role
    /// The name of the caller's own list of favorites.
    let user: String
    /// Callers with the same keyring share their idempotency keys. It is part of every stored hash, so its spelling is fixed.
    private let keyring: String
    /// Who is acting, for an order's history: the person, or else the client's name, or on ipc the Unix user.
    private(set) var sender: String
    /// Whether `sender` is a member of staff.
    private(set) var isPerson = false
    /// The id of the sign-in that the request is made in.
    private(set) var session: String?
    var approval: Approval?

    /// Nil for a key that is not on the list of clients.
    static func of(_ peer: Peer, among clients: [String: ClientList.Client]) -> Caller? {
        switch peer {
        case .local(let user): Caller(role: .staff, user: sharedUser, keyring: "ipc", sender: user)
        case .anonymous: Caller(role: .customer, user: sharedUser, keyring: "tcp", sender: "tcp")
        case .curve(let key):
            key.flatMap { clients[$0] }.map {
                Caller(role: $0.role, user: $0.name, keyring: "/" + $0.name, sender: $0.name)
            }
        }
    }

    var isStaff: Bool { role != .customer }

    func may(_ permission: Permission) -> Bool {
        switch permission {
        case .browse: true
        case .order: role != .kitchen
        case .readOrders, .bake, .markSoldOut, .actAsStaff: isStaff
        case .changeOrders, .takePayments, .editSandwiches: role == .counter || role.hasOwnersRights
        case .makeExceptions, .refund: role.hasOwnersRights || role == .counter && approval != nil
        case .readReports, .erase, .changeSettings, .manageStaff, .readEvents, .actForCustomers, .takeCards,
            .administer:
            role.hasOwnersRights
        }
    }

    /// Throws `forbidden` unless this caller may ask for the operation, which is nil if its arguments are faulty.
    func authorize<Asked: Operation>(_ operation: Asked?) throws(Refusal) {
        guard may(Asked.permission) else {
            throw refusal(
                lacking: Asked.permission, for: Asked.name.rawValue,
                toCustomer: "\(Asked.name.rawValue) is for staff; use the daemon's ipc socket, or a staff key")
        }
        // A request with faults is refused anyway, and its caller is better served by hearing of those.
        guard let needs = operation?.furtherNeeds(of: user), let lacking = needs.permissions.first(where: { !may($0) })
        else { return }
        throw refusal(lacking: lacking, for: "that", toCustomer: needs.refusal)
    }

    /// For a handler that can tell only from the shop's state that a request needs more.
    func require(_ permission: Permission, for deed: String) throws(Refusal) {
        guard !may(permission) else { return }
        throw refusal(lacking: permission, for: deed, toCustomer: "\(deed) is for staff; ask the shop")
    }

    /// It has a fault in `approval` if an owner's PIN would help.
    private func refusal(lacking permission: Permission, for deed: String, toCustomer: String) -> Refusal {
        guard isStaff else { return Refusal(.forbidden, toCustomer) }
        var counter = self
        (counter.role, counter.approval) = (.counter, nil)
        let who = counter.may(permission) ? "the counter or an owner" : "an owner"
        let message = "\(deed) is for \(who), and \(sender) has the role \(role); ask \(who)"
        let isApprovable =
            role == .counter && session != nil && (permission == .makeExceptions || permission == .refund)
        return Refusal(
            .forbidden, message, fields: isApprovable ? [FieldFault("approval", .required, "needs an owner's PIN")] : []
        )
    }

    func acting(for customer: String) throws(Refusal) -> Caller {
        guard may(.actForCustomers) else {
            throw refusal(
                lacking: .actForCustomers, for: "onBehalfOf", toCustomer: "only staff may send onBehalfOf; leave it out"
            )
        }
        return Caller(role: .customer, user: customer, keyring: "/" + customer, sender: sender)
    }

    /// The same connection as a member of staff, with no more than its own rights.
    func acting(as name: String, among staff: Staff) throws(Refusal) -> Caller {
        try require(.actAsStaff, for: "actingAs")
        guard let member = staff.member(named: name) else {
            throw Refusal(.forbidden, "\"\(name)\" is not on the staff; an owner can add them with staff.put")
        }
        var person = self
        (person.role, person.sender, person.isPerson) = (role.limited(to: Role(member.role)), member.name, true)
        return person
    }

    func acting(inSession secret: String, among staff: Staff, at now: Timestamp) throws(Refusal) -> Caller {
        try require(.actAsStaff, for: "session")
        guard let session = staff.session(Sodium.digest(secret), at: now) else {
            throw Refusal(.forbidden, "that session has ended; sign in again")
        }
        var signedIn = try session.name.map { name throws(Refusal) in try acting(as: name, among: staff) } ?? self
        signedIn.session = session.id
        return signedIn
    }

    /// The same rights under another name in the history.
    func named(_ name: String) -> Caller {
        var renamed = self
        renamed.sender = name
        return renamed
    }

    /// The first 96 bits of BLAKE2b-128 over the keyring, a NUL and the key.
    func hash(ofKey key: String) -> Token {
        var text = keyring + "\0" + key
        let digest = text.withUTF8(Sodium.blake2b)
        return Token(bits: UInt64(digest >> 64), UInt64(truncatingIfNeeded: digest >> 32))
    }
}
