import JSON

/// How far the shop has got with an order.
public enum OrderStatus: String, BitwiseCopyable, CaseIterable, Sendable {
    /// Waiting for the kitchen.
    case accepted
    /// Being baked.
    case preparing
    /// Baked, and waiting to go out.
    case ready
    /// The customer has it.
    case delivered
    /// It will not be baked or delivered.
    case cancelled

    /// Whether the shop still has work to do on the order.
    public var isOpen: Bool {
        switch self {
        case .accepted, .preparing, .ready: true
        case .delivered, .cancelled: false
        }
    }

    /// The status that follows this one, or nil if this one is final.
    public var next: OrderStatus? {
        switch self {
        case .accepted: .preparing
        case .preparing: .ready
        case .ready: .delivered
        case .delivered, .cancelled: nil
        }
    }
}

extension OrderStatus: JSONReadable {}
