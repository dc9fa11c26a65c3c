import Synchronization
import SystemCalls

/// A token bucket for each client address. A bucket holds a minute's worth of tokens, and refills at an even rate.
final class RateLimit: Sendable {
    private static let maxAddresses = 100_000

    /// What is limited, in the plural, for the error message.
    private let subject: String
    private let timePerToken: Duration
    private let timeToFill: Duration
    /// When each address's bucket will be full again. An address without an entry has a full bucket.
    private let fullAt = Mutex<[ClientAddress: ContinuousClock.Instant]>([:])

    init(_ subject: String, perMinute: Int) {
        self.subject = subject
        timePerToken = .seconds(60) / perMinute
        timeToFill = timePerToken * perMinute
    }

    /// Takes a token from the address's bucket, or throws a 429 that says when the next one is due.
    func takeToken(for address: ClientAddress) throws(Failure) {
        try takeToken(for: address, onlyIf: true)
    }

    /// Throws a 429 if the address's bucket is empty, whatever the condition is. Otherwise takes a token if it holds.
    func takeToken(for address: ClientAddress, onlyIf condition: Bool) throws(Failure) {
        try fullAt.withLock { fullAt throws(Failure) in
            // Clearing the table bounds its memory. It also refills every bucket, but few clients can cause it.
            if fullAt.count >= Self.maxAddresses { fullAt = [:] }
            let now = ContinuousClock.now
            let newFullAt = max(fullAt[address] ?? now, now) + timePerToken
            let wait = newFullAt - now - timeToFill
            guard wait <= .zero else { throw .tooMany(subject, retryAfter: Int(wait.components.seconds) + 1) }
            if condition { fullAt[address] = newFullAt }
        }
    }

    /// Puts back a token that was taken for a request that changed nothing.
    func returnToken(for address: ClientAddress) { fullAt.withLock { $0[address]? -= timePerToken } }
}
