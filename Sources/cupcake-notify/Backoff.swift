/// The pauses between attempts, which double from a second to five minutes.
struct Backoff {
    private static let longestSeconds = 300.0
    /// The most that a receiver can ask for.
    private static let longestRequestedSeconds = 3600

    private var seconds = 1.0

    /// Returns the next pause. It is shortened at random by up to half, so that many senders do not retry in step.
    mutating func nextSeconds(atLeast requested: Int) -> Double {
        let pause = seconds * .random(in: 0.5...1)
        seconds = min(2 * seconds, Self.longestSeconds)
        return max(pause, Double(min(requested, Self.longestRequestedSeconds)))
    }
}
