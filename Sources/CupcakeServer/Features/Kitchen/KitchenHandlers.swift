import CupcakeCore
import CupcakeProtocol

extension ClaimOrder: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        let claims = context.features.kitchen
        let keyHash = key.map(context.caller.hash)
        if let first = keyHash.flatMap(context.shop.kitchen.claim(withKey:)) {
            // The write that failed may have withdrawn this claim, and may yet turn out to be stored.
            guard context.engine.store.health.writeFailure == nil else { throw CommitLoop.unavailable }
            claims.noteAnnounced(first)
            return try announce(first, in: context)
        }
        if let claim = try context.shop.claim(
            lease: context.engine.newToken(), seconds: leaseSeconds, key: keyHash, at: context.now)
        {
            try context.commit(.kitchen(.claimed(claim)))
            try context.shop.extend(claim.lease, on: claim.number, at: context.now)
            claims.noteUnannounced(claim)
            return try announce(claim, in: context)
        }
        let deadline = context.request.arrivalMilliseconds + waitSeconds * 1000
        guard context.now.elapsedMilliseconds < deadline else { return .reply(.noOrder) }
        // A retry takes the place of its first try.
        let label = keyHash?.description
        claims.waiting.dismiss { label != nil && $0.label == label }
        return context.wait(on: claims.waiting, label: label, untilMilliseconds: deadline)
    }

    private func announce(_ claim: Claim, in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        try context.readOrder(claim.number) { stored in
            context.request.whenSent = { [engine = context.engine, worker = context.request.requester] isDelivered in
                let claims = engine.features.kitchen
                if claims.noteAnnounced(claim), !isDelivered { claims.withdraw(claim, from: worker, in: engine) }
            }
            return .reply(.claimed(stored.order, lease: claim.lease.description, leaseSeconds: claim.seconds))
        }
    }
}

extension LeaseOperation: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        try context.changeStatus(order) { number throws(Refusal) in
            guard Self.name != .kitchenExtend else {
                try context.shop.extend(token, on: number, at: context.now)
                return nil
            }
            let end: LeaseEnd = Self.name == .kitchenFinish ? .finished : .released
            return try context.shop.end(token, on: number, as: end, at: context.now).map(Event.kitchen)
        }
    }
}
