import CupcakeCore
import CupcakeProtocol
import JSON
import ZeroMQ

/// Where replies and broadcasts go.
protocol ReplySink: AnyObject {
    /// False if the caller cannot be reached.
    func send(_ reply: Frame, to route: Route) -> Bool
    /// Whether a reply of this size would add to too many bytes that the caller has not read.
    func wouldOverload(_ route: Route, withReplyOf size: Int) -> Bool
    func publish(_ change: Change, at position: FeedPosition)
}

/// Sends each request's one reply, and keeps count of the requests that have none yet.
final class Responder {
    let sink: any ReplySink
    var allowances = Allowances()
    private(set) var unansweredCount = 0
    private let metrics: Metrics
    private var writer = JSONWriter()

    init(sink: any ReplySink, metrics: Metrics) {
        self.sink = sink
        self.metrics = metrics
    }

    func expectReply() { unansweredCount += 1 }

    /// Sends `ok` with the members that `body` writes. Returns false if the caller cannot be reached.
    @discardableResult
    func reply(to request: PendingRequest, _ body: (inout JSONWriter) -> Void) -> Bool {
        send(Frame(copying: writer.rewrite { request.header.reply(into: &$0, body) }), for: request, refusedAs: nil)
    }

    func refuse(_ request: PendingRequest, _ refusal: Refusal, standby: ClusterStatus? = nil) {
        let reply = writer.rewrite { request.header.refuse(refusal, standby: standby, into: &$0) }
        send(Frame(copying: reply), for: request, refusedAs: refusal.code)
    }

    /// Sends a reply that is already encoded. Returns false if the caller cannot be reached.
    @discardableResult
    func send(_ reply: Frame, for request: PendingRequest, refusedAs code: Refusal.Code?) -> Bool {
        if case .read = request.workload, code == nil, sink.wouldOverload(request.route, withReplyOf: reply.count) {
            refuse(request, Refusal(.busy, "too many large replies are unread; read them, then ask again"))
            return false
        }
        allowances.release(request)
        unansweredCount -= 1
        if let code { metrics.refusals[code, default: 0] += 1 }
        let isDelivered = sink.send(reply, to: request.route)
        if !isDelivered { metrics.droppedReplies += 1 }
        return isDelivered
    }
}
