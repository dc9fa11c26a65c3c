import CupcakeCore
import CupcakeProtocol

/// The kitchen's work between requests: claims that wait for an order, and leases that run out or reach nobody.
final class KitchenClaims: Feature {
    let waiting: WaitList
    /// By order number, the leases that no worker has been told of yet.
    private var unannounced: [Int: Token] = [:]

    init(responder: Responder) { waiting = WaitList(responder: responder, emptyReply: ClaimOrder.Reply.noOrder) }

    var waits: WaitList? { waiting }

    func noteUnannounced(_ claim: Claim) { unannounced[claim.number] = claim.lease }

    /// Returns whether no worker had been told of the lease until now.
    @discardableResult
    func noteAnnounced(_ claim: Claim) -> Bool {
        guard unannounced[claim.number] == claim.lease else { return false }
        unannounced[claim.number] = nil
        return true
    }

    /// Ends the lease of a worker that has left, so that its order need not sit out the lease. The worker's other
    /// claims are dismissed, rather than tried one by one.
    func withdraw(_ claim: Claim, from worker: Requester, in engine: Engine) {
        if let event = try? engine.shop.end(claim.lease, on: claim.number, as: .undelivered, at: engine.now) {
            engine.commitUnasked(.kitchen(event))
        }
        waiting.dismiss { $0.request.requester == worker }
    }

    func hasDeadlines(in engine: Engine) -> Bool { engine.shop.kitchen.leaseCount > 0 }

    func tick(in engine: Engine) {
        guard engine.isLeading, engine.commitLoop.mayWriteUnasked else { return }
        for number in engine.shop.kitchen.expired(at: engine.now) {
            engine.commitUnasked(.kitchen(.leaseEnded(number: number, .expired)))
        }
    }

    func serveWaits(in engine: Engine) {
        while !waiting.isEmpty, engine.shop.hasWaitingOrder(at: engine.now), let request = waiting.takeFirst() {
            engine.dispatch(request)
        }
    }

    func didRollBack(in engine: Engine) {
        unannounced = unannounced.filter { engine.shop.kitchen.holds($0.value, on: $0.key, at: engine.now) }
    }

    func roleDidChange(in engine: Engine) { unannounced = [:] }
}
