import CupcakeValues
import Posix
import Synchronization

/// A token bucket for each client address. A bucket holds a minute's worth of tokens, and refills at an even rate.
final class RateLimit: Sendable {
    /// What is limited, in the plural, for the error message.
    private let subject: String
    private let timePerToken: Duration
    private let timeToFill: Duration
    /// When each address's bucket will be full again. An address without an entry has a full bucket.
    private let fullAt = Mutex(RecentMap<ClientAddress, ContinuousClock.Instant>(generationSize: 50_000))

    init(_ subject: String, perMinute: Int) {
        self.subject = subject
        timePerToken = .seconds(60) / perMinute
        timeToFill = timePerToken * perMinute
    }

    /// Throws a 429 if the address's bucket is empty, whatever the condition is. Otherwise takes a token if it holds.
    func takeToken(for address: ClientAddress, onlyIf condition: Bool = true) throws(ErrorResponse) {
        try takeTokens(1, for: address, onlyIf: condition)
    }

    /// The same for several tokens, of which it takes all or none.
    func takeTokens(_ count: Int, for address: ClientAddress, onlyIf condition: Bool = true) throws(ErrorResponse) {
        try fullAt.withLock { fullAt throws(ErrorResponse) in
            let now = ContinuousClock.now
            let newFullAt = max(fullAt[address] ?? now, now) + timePerToken * count
            let wait = newFullAt - now - timeToFill
            guard wait <= .zero else { throw .tooMany(subject, retryAfter: Int(wait.components.seconds) + 1) }
            if condition { fullAt[address] = newFullAt }
        }
    }

    /// Puts back a token that was taken for a request that changed nothing.
    func returnToken(for address: ClientAddress) { fullAt.withLock { $0[address]? -= timePerToken } }
}
