import JSON

/// One thing that a caller can ask for, with its arguments. The client writes it and the daemon reads it, and the
/// reply goes the other way.
package protocol Operation: Sendable {
    associatedtype Reply: ReplyBody

    static var name: OperationName { get }
    /// What every request for this operation needs.
    static var permission: Permission { get }
    static var workload: Workload { get }

    /// Reads the arguments. It asks for every member that it knows, even after a fault, since the rest are refused as
    /// unknown. It may return nil only after it has given the reader a fault.
    init?(_ reader: inout RequestReader)
    /// The permissions that these arguments call for, in addition to `permission`. `caller` is the caller's name.
    func furtherNeeds(of caller: String) -> FurtherNeeds?
    func writeArguments(to writer: inout JSONWriter)
}

extension Operation {
    package func furtherNeeds(of caller: String) -> FurtherNeeds? { nil }
}

/// Tells apart operations that share one type, because they take the same arguments and give the same reply.
package protocol OperationVariant: Sendable {
    static var name: OperationName { get }
}

/// The members of a reply that says `ok`.
package protocol ReplyBody: Sendable {
    init?(json: JSON)
    func writeMembers(to writer: inout JSONWriter)
}

/// Which allowance an operation's requests count against while they wait, so that no kind can crowd out another.
package enum Workload: Sendable {
    /// Answered at once, even while the disk stalls.
    case immediate
    /// Changes nothing.
    case read
    /// Answered after one sync.
    case change
    /// A change that takes much longer than a sync. It shares the allowance of the reads.
    case slowChange
}

/// An operation that takes no arguments.
package protocol PlainOperation: Operation {
    init()
}

extension PlainOperation {
    package init?(_ reader: inout RequestReader) { self.init() }

    package func writeArguments(to writer: inout JSONWriter) {}
}
