import CupcakeCore
import CupcakeProtocol
import JSON
import Journal
import Posix
import ZeroMQ

/// All that it takes to make a reply, on any thread.
protocol ReplyDraft<Reply>: Sendable {
    associatedtype Reply: ReplyBody

    /// Writes the members of a `Reply`.
    func writeMembers(to writer: inout JSONWriter)
}

/// Records and replies that are left to another thread to encode. Encoding is a fifth of an order's work, and in a rush
/// the socket thread has a core's worth without it.
struct Drafts: Sendable {
    struct Reply: Sendable {
        let header: ReplyHeader
        let draft: any ReplyDraft
    }

    var records: [EventRecord] = []
    var replies: [Reply] = []
}

/// Drafts that the encoder is asked to encode while their batch is still open.
final class EarlyDrafts: Sendable {
    private let drafts: Drafts
    private let result = Locked<EncodedDrafts?>(nil)

    init(_ drafts: Drafts) { self.drafts = drafts }

    var count: Int { drafts.records.count }

    /// The first thread that asks does the work, so the writer waits only if the encoder has already begun.
    func encoded() -> EncodedDrafts {
        result.withLock { result in
            let encoded = result ?? EncodedDrafts(drafts)
            result = encoded
            return encoded
        }
    }
}

struct EncodedDrafts: Sendable {
    private static let usualRecordBytes = 600

    private(set) var payloads = Payloads()
    private(set) var replies: [Frame] = []

    init(_ drafts: Drafts, after earlier: [EarlyDrafts] = []) {
        let count = earlier.reduce(drafts.records.count) { $0 + $1.count }
        payloads.reserve(count: count, bytesEach: Self.usualRecordBytes)
        replies.reserveCapacity(count)
        for part in earlier {
            let encoded = part.encoded()
            payloads.append(contentsOf: encoded.payloads)
            replies += encoded.replies
        }
        var writer = JSONWriter()
        for record in drafts.records {
            payloads.append(writer.rewrite { $0.object { record.writeMembers(to: &$0) } }, format: record.event.format)
        }
        let frames = Frames(capacity: drafts.replies.count)
        for reply in drafts.replies {
            let text = writer.rewrite { reply.header.reply(into: &$0) { reply.draft.writeMembers(to: &$0) } }
            replies.append(Frame(copying: text, among: frames))
        }
    }
}
