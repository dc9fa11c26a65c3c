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

    let role: Role
    /// The name of the caller's own list of favorites.
    let user: String
    /// Callers with the same keyring share their idempotency keys. It is part of every stored hash, so its spelling is fixed.
    private let keyring: String
    /// Who is at the other end, for an order's history: the client's name, or on ipc the Unix user.
    let sender: String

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

    func may(_ permission: Permission) -> Bool {
        switch role {
        case .staff: true
        case .customer: permission == .browse || permission == .order
        }
    }

    /// Throws `forbidden` unless this caller may ask for the operation, which is nil if its arguments are faulty.
    func authorize<Asked: Operation>(_ operation: Asked?) throws(Refusal) {
        guard may(Asked.permission) else {
            throw Refusal(
                .forbidden, "\(Asked.name.rawValue) is for staff; use the daemon's ipc socket, or a staff key")
        }
        // A request with faults is refused anyway, and its caller is better served by hearing of those.
        guard let needs = operation?.furtherNeeds(of: user) else { return }
        guard needs.permissions.allSatisfy(may) else { throw Refusal(.forbidden, needs.refusal) }
    }

    func acting(for customer: String) throws(Refusal) -> Caller {
        guard may(.actForCustomers) else { throw Refusal(.forbidden, "only staff may send onBehalfOf; leave it out") }
        return Caller(role: .customer, user: customer, keyring: "/" + customer, sender: sender)
    }

    /// The first 96 bits of BLAKE2b-128 over the keyring, a NUL and the key.
    func hash(ofKey key: String) -> Token {
        var text = keyring + "\0" + key
        let digest = text.withUTF8(Sodium.blake2b)
        return Token(bits: UInt64(digest >> 64), UInt64(truncatingIfNeeded: digest >> 32))
    }
}
