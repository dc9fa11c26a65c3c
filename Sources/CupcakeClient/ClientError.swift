import CupcakeCore

public enum ClientError: Error, Equatable, Sendable, CustomStringConvertible {
    /// The daemon said no. Only with the code `unavailable` may something have been done all the same.
    case refused(Refusal)
    /// The request never left: there is no daemon, or it did not admit this client.
    case unreachable(String)
    /// The request may or may not have been carried out. It is safe to send the same `Call` again.
    case outcomeUnknown(String)
    /// The endpoint or the profile cannot be used.
    case misconfigured(String)
    /// The task was cancelled, which does not take back a request that was sent.
    case cancelled

    public var description: String {
        switch self {
        case .refused(let refusal): refusal.message
        case .unreachable(let message), .outcomeUnknown(let message), .misconfigured(let message): message
        case .cancelled: "cancelled"
        }
    }
}
