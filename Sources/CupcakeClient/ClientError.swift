import CupcakeValues

/// Why a call or a watch failed, and whether the daemon may have acted on it.
public enum ClientError: Error, Equatable, Sendable, CustomStringConvertible {
    /// The daemon refused the request. Nothing was done, except that with the code `unavailable` the outcome is
    /// unknown.
    case refused(Refusal)
    /// The request was never sent: there is no daemon, or it did not admit this client.
    case unreachable(String)
    /// The request may or may not have been carried out. It is safe to send the same `Call` again.
    case outcomeUnknown(String)
    /// The endpoint or the profile cannot be used.
    case misconfigured(String)
    /// The task was cancelled. A request that was already sent may still be carried out.
    case cancelled

    /// Whether waiting may cure it, as when the daemon is restarting or busy.
    public var isTemporary: Bool {
        switch self {
        case .refused(let refusal): refusal.isRetryable
        case .unreachable, .outcomeUnknown: true
        case .misconfigured, .cancelled: false
        }
    }

    /// A message for a person, which names the remedy if there is one.
    public var description: String {
        switch self {
        case .refused(let refusal): refusal.message
        case .unreachable(let message), .outcomeUnknown(let message), .misconfigured(let message): message
        case .cancelled: "cancelled"
        }
    }
}
