/// The leases in force, and enough of the past ones to answer a retry.
package struct Kitchen: Sendable {
    package static let returnsBeforeHold: UInt8 = 5
    package static let mostLeases = 10_000

    fileprivate struct Lease: Sendable {
        let claim: Claim
        var deadlineMilliseconds: Int
    }

    fileprivate struct PastClaim: Sendable {
        let claim: Claim
        var end: LeaseEnd?
    }

    /// One order's lease, and one entry of the retry cache, as they were before an event.
    final class Undo: Sendable {
        fileprivate let number: Int
        fileprivate let lease: Lease?
        fileprivate let cached: (token: Token, value: PastClaim?)?

        fileprivate init(number: Int, lease: Lease?, cached: (token: Token, value: PastClaim?)?) {
            self.number = number
            self.lease = lease
            self.cached = cached
        }
    }

    /// By order number.
    private var leases: [Int: Lease] = [:]
    /// A claim under its key, and an ended one under its lease.
    private var retryCache = RecentMap<Token, PastClaim>(generationSize: 4 * mostLeases)

    package var leaseCount: Int { leases.count }

    /// The claim that was first made with this key.
    package func claim(withKey key: Token) -> Claim? { retryCache[key]?.claim }

    /// The numbers of the orders whose leases have run out.
    package func expired(at now: Moment) -> [Int] {
        leases.filter { $0.value.deadlineMilliseconds <= now.elapsedMilliseconds }.keys.sorted()
    }

    /// How the lease ended, if it has.
    func end(of lease: Token, on number: Int) -> LeaseEnd? {
        retryCache[lease].flatMap { $0.claim.number == number ? $0.end : nil }
    }

    package func holds(_ lease: Token, on number: Int, at now: Moment) -> Bool {
        leases[number].map { $0.claim.lease == lease && $0.deadlineMilliseconds > now.elapsedMilliseconds } ?? false
    }

    mutating func restartTime(of number: Int, at now: Moment) {
        guard let claim = leases[number]?.claim else { return }
        leases[number]?.deadlineMilliseconds = now.elapsedMilliseconds + claim.seconds * 1000
    }

    mutating func restartAllTimes(at now: Moment) {
        for number in leases.keys { restartTime(of: number, at: now) }
    }

    // MARK: Changes

    /// The lease's time does not run until `restartTime`, because an event knows no clock.
    mutating func start(_ claim: Claim) -> Undo {
        set(
            Lease(claim: claim, deadlineMilliseconds: .max), on: claim.number, caching: PastClaim(claim: claim),
            under: claim.key)
    }

    /// With no `end`, a person has changed the order, and the worker's retries are refused.
    mutating func endLease(on number: Int, as end: LeaseEnd?) -> Undo? {
        guard let claim = leases[number]?.claim else { return nil }
        switch end {
        case nil:
            return set(nil, on: number, caching: nil, under: nil)
        case .undelivered:
            // The worker never learnt of this claim, so its retry is to get a new one.
            return set(nil, on: number, caching: nil, under: claim.key)
        case .finished, .released, .expired:
            return set(nil, on: number, caching: PastClaim(claim: claim, end: end), under: claim.lease)
        }
    }

    mutating func undo(_ undo: Undo) {
        leases[undo.number] = undo.lease
        if let (token, value) = undo.cached { retryCache[token] = value }
    }

    private mutating func set(_ lease: Lease?, on number: Int, caching value: PastClaim?, under token: Token?) -> Undo {
        let undo = Undo(number: number, lease: leases[number], cached: token.map { ($0, retryCache[$0]) })
        leases[number] = lease
        if let token { retryCache[token] = value }
        return undo
    }
}

extension Kitchen: RebuiltFromEvents {
    /// Each entry of the retry cache is made again by a claim and its end. The leases in force come last.
    var events: [Event] {
        let past = retryCache.values.flatMap { past -> [Event] in
            var claim = past.claim
            guard let end = past.end else {
                return [
                    .kitchen(.claimed(claim)),
                    .order(.updated(StatusUpdate(number: claim.number, status: .accepted, date: .unknown))),
                ]
            }
            claim.key = nil
            return [.kitchen(.claimed(claim)), .kitchen(.leaseEnded(number: claim.number, end))]
        }
        return past + leases.values.map { .kitchen(.claimed($0.claim)) }
    }
}
