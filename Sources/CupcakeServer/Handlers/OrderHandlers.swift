import CupcakeCore
import CupcakeProtocol
import Journal

extension OrderOperation: HandledFeature {
    var operation: any HandledOperation.Type {
        switch self {
        case .get: GetOrder.self
        case .list: ListOrders.self
        case .update: UpdateOrder.self
        case .erase: EraseOrder.self
        case .amend: AmendOrder.self
        case .history: GetHistory.self
        }
    }
}

extension GetOrder: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) {
        switch target {
        case .order(let order):
            try context.findOrder(order) { stored throws(Refusal) in
                guard let stored else { throw OrderBook.noSuchOrder }
                context.replyNow(OrderReply(stored.order))
            }
        case .key(let key):
            guard let number = context.shop.orders.number(forKey: context.caller.hash(ofKey: key)) else {
                throw Refusal(.notFound, "you have placed no order with that key")
            }
            try context.reply(withOrder: number)
        }
    }
}

extension UpdateOrder: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) {
        try context.changeOrder(order, isOverride: change.isOverride) { number throws(Refusal) in
            try context.shop.update(
                number, as: change, byStaff: context.caller.isStaff, warnings: &context.request.header.warnings
            )
            .map(Event.order)
        }
    }
}

extension AmendOrder: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) {
        let keyHash = key.map { context.caller.hash(ofKey: $0) }
        try context.withCurrentOrder(order) { stored throws(Refusal) in
            if changes.form.faults.isEmpty, let keyHash,
                let first = stored.amendments.first(where: { $0.key == keyHash })
            {
                guard first.isRepeated(by: changes.form, to: revision, stock: context.shop.stock) else {
                    throw Refusal(.conflict, "that key was used for another change to this order; use a new key")
                }
                return context.reply(OrderReply(stored.order, isDuplicate: true))
            }
            try amend(stored.order, key: keyHash, in: context)
        }
    }

    private func amend(_ order: Order, key: Token?, in context: RequestContext<Self>) throws(Refusal) {
        var request = AmendmentRequest()
        request.changes = changes.form
        request.revision = revision
        request.isOverride = isOverride
        request.expectedTotalCents = expectedTotalCents
        let amendment = try context.shop.amend(
            order, as: request, key: key, byStaff: context.caller.isStaff, at: context.now,
            warnings: &context.request.header.warnings)
        guard let amendment else { return context.reply(OrderReply(order)) }
        if !isPreview { try context.commit(.order(.amended(amendment)), isOverride: isOverride) }
        let state = try context.shop.orders.entry(of: order.number).state
        context.reply(OrderReply(amendment.order.current(in: state, payments: order.payments)))
    }
}

extension GetHistory: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) {
        try context.findNumber(of: order) { number throws(Refusal) in
            guard let number else { throw OrderBook.noSuchOrder }
            context.afterSync {
                let store = context.engine.store
                context.readSlowly {
                    [log = store.log, positions = store.index.orders.historyPositions(of: number)] ()
                        throws(JournalError) in
                    try Self.events(at: positions, ofOrder: number, with: log.makeReader())
                } then: {
                    context.replyNow(EventsReply($0))
                }
            }
        }
    }

    private static func events(at positions: [Position], ofOrder number: Int, with reader: any RecordReader)
        throws(JournalError) -> [ShopEvent]
    {
        try positions.map { position throws(JournalError) in try record(in: reader.line(at: position), ofOrder: number)
        }
        .compactMap { $0.record.published(at: $0.sequence) }
    }
}
