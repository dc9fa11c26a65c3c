/// One worker's right to one order, for a time.
package struct Claim: Equatable, Sendable {
    package let number: Int
    package let lease: Token
    package let seconds: Int
    package let key: Token?

    package init(number: Int, lease: Token, seconds: Int, key: Token?) {
        self.number = number
        self.lease = lease
        self.seconds = seconds
        self.key = key
    }
}

/// How a lease ended.
package enum LeaseEnd: String, CaseIterable, Sendable {
    case finished, released, expired
    /// The worker had gone by the time an order turned up. This does not count against the order.
    case undelivered

    package var status: OrderStatus { self == .finished ? .ready : .accepted }
}

/// The leases in force, and enough of the past ones to answer a retry.
package struct Kitchen {
    package static let returnsBeforeHold: UInt8 = 5
    package static let mostLeases = 10_000

    struct Lease: Sendable {
        let claim: Claim
        var deadlineMilliseconds: Int
    }

    struct Memory: Sendable {
        let claim: Claim
        var end: LeaseEnd?
    }

    var leases: [Int: Lease] = [:]
    /// By the claim's key and by its lease.
    var memories = RecentMap<Token, Memory>(generationSize: 4 * mostLeases)

    package var leaseCount: Int { leases.count }

    /// The claim that was first made with this key.
    package func claim(withKey key: Token) -> Claim? { memories[key]?.claim }

    package func end(of lease: Token, on number: Int) -> LeaseEnd? {
        memories[lease].flatMap { $0.claim.number == number ? $0.end : nil }
    }

    package func holds(_ lease: Token, on number: Int, at now: Moment) -> Bool {
        leases[number].map { $0.claim.lease == lease && $0.deadlineMilliseconds > now.elapsedMilliseconds } ?? false
    }

    package func expired(at now: Moment) -> [Int] {
        leases.filter { $0.value.deadlineMilliseconds <= now.elapsedMilliseconds }.keys.sorted()
    }

    /// Gives a lease its full time again. This needs no record, since a restart does the same.
    mutating func extend(_ number: Int, at now: Moment) {
        guard let claim = leases[number]?.claim else { return }
        leases[number]?.deadlineMilliseconds = now.elapsedMilliseconds + claim.seconds * 1000
    }
}
