import HTTP
import Synchronization

/// Lets each address do a thing so many times at once, and gives the turns back evenly over a minute.
final class RateLimit: Sendable {
    private static let mostAddresses = 100_000

    private let things: String
    private let turn: Duration
    private let burst: Duration
    /// When each address will have all of its turns again.
    private let rested = Mutex<[Address: ContinuousClock.Instant]>([:])

    init(_ things: String, perMinute: Int) {
        self.things = things
        turn = .seconds(60) / perMinute
        burst = turn * perMinute
    }

    func take(for address: Address) throws(Failure) {
        let wait = rested.withLock { rested in
            // Forgetting gives each address one more burst, which takes this many addresses to bring about.
            if rested.count >= Self.mostAddresses { rested = [:] }
            let now = ContinuousClock.now
            let next = max(rested[address] ?? now, now) + turn
            if next - now <= burst { rested[address] = next }
            return next - now - burst
        }
        guard wait <= .zero else { throw .tooMany(things, retryAfter: Int(wait.components.seconds) + 1) }
    }

    /// For a turn that came to nothing.
    func giveBack(to address: Address) { rested.withLock { $0[address]? -= turn } }
}

/// Counts open event streams, which must leave connections for everything else.
final class StreamLimit: Sendable {
    private static let most = 500
    private static let mostPerAddress = 50
    /// Places that visitors cannot take, so that the kitchen board always finds one.
    private static let keptForStaff = 50

    private let open = Mutex<[Address: Int]>([:])

    func enter(_ address: Address, isStaff: Bool) throws(Failure) {
        try open.withLock { open throws(Failure) in
            guard isStaff || open[address, default: 0] < Self.mostPerAddress else {
                throw .tooMany("open event streams", retryAfter: 5)
            }
            guard open.values.reduce(0, +) < Self.most - (isStaff ? 0 : Self.keptForStaff) else {
                throw Failure(.busy, "the gateway has no room for another event stream; try again shortly")
            }
            open[address, default: 0] += 1
        }
    }

    func leave(_ address: Address) { open.withLock { $0[address] = $0[address].flatMap { $0 > 1 ? $0 - 1 : nil } } }
}
