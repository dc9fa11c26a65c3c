import JSON

/// The money that came in by one method, less what went out by it.
public struct MethodTotal: Equatable, Sendable {
    /// Such as `cash`.
    public let method: String
    /// In the currency's smallest unit.
    public let cents: Int

    package init(method: String, cents: Int) {
        self.method = method
        self.cents = cents
    }
}

extension MethodTotal {
    /// The method of what was paid for an order that a record of format 1 delivered. That format had no payments.
    package static let unrecorded = "unrecorded"

    package init?(json: JSON) {
        guard let method = json["method"]?.string, let cents = json["cents"]?.int else { return nil }
        self.init(method: method, cents: cents)
    }

    package func writeMembers(to writer: inout JSONWriter) {
        writer.member("method", method)
        writer.member("cents", cents)
    }
}
