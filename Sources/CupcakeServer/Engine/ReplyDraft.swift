import JSON
import ZeroMQ

/// A reply that the writer's thread encodes while it has the reply's batch. In a rush the socket thread is what limits
/// intake, and this takes a fifth of an order's work off it.
///
/// It is `Sendable` because the socket thread leaves it alone from handing the batch over until getting it back.
final class ReplyDraft: @unchecked Sendable {
    private let write: @Sendable (inout JSONWriter) -> Void
    private var encoded: Frame?

    init(_ write: @escaping @Sendable (inout JSONWriter) -> Void) { self.write = write }

    /// Only the first call does the work.
    @discardableResult
    func encode(with writer: inout JSONWriter) -> Frame {
        let frame = encoded ?? Frame(copying: writer.rewrite(write))
        encoded = frame
        return frame
    }
}
