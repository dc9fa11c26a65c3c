import CupcakeCore
import JSON

/// The frames before a request, which go back before its reply.
struct Envelope {
    /// Besides the routing id.
    private static let mostFrames = 8
    static let tooLarge = Refusal(
        .tooLarge, "too much stands before the request; send at most \(mostFrames) frames of 255 bytes")

    /// The first is the routing id, which is libzmq's name for the caller.
    private(set) var frames: [[UInt8]] = []
    private(set) var byteCount = 0
    /// Whether the envelope was beyond the limits, so that its last frames were left out.
    private(set) var isCutShort = false

    mutating func append(_ frame: Bytes) {
        isCutShort = isCutShort || frames.count > Self.mostFrames || frame.count > UInt8.max
        guard !isCutShort else { return }
        frames.append(Array(frame))
        byteCount += frame.count
    }
}
