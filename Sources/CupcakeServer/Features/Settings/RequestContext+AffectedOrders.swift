import CupcakeCore
import CupcakeProtocol
import Journal

extension RequestContext {
    /// The newest open orders beyond this many are not looked at.
    private static var mostOrdersTried: Int { 10_000 }

    /// Finds the open orders in which the new settings find a fault that the former ones did not. With no former settings,
    /// nothing has changed.
    func findOrders(
        affectedByChangeFrom former: ShopSettings?, to new: ShopSettings,
        then step: @escaping (AffectedOrders) -> Answer<Asked.Reply>
    ) -> Answer<Asked.Reply> {
        guard let former else { return step(AffectedOrders()) }
        let open = OrderFilter(statuses: OrderStatus.allCases.filter(\.isOpen))
        var (numbers, last): ([Int], Int?) = ([], 0)
        while let after = last, numbers.count < Self.mostOrdersTried {
            let found = shop.orders.scan(open, after: after, limit: Self.mostOrdersTried - numbers.count)
            numbers += found.candidates.map(\.number)
            last = found.last
        }
        return afterSync { [numbers, isPartial = last != nil] in
            let locations = numbers.map { engine.store.index.orders.location(of: $0) }
            return later { report in
                engine.housekeeping.run(
                    for: request.requester,
                    { [log = engine.store.log, now] in
                        AffectedOrders(among: locations, with: log.makeReader(), from: former, to: new, at: now)
                    }, then: report)
            } then: { found in
                var affected = found
                affected.isPartial = affected.isPartial || isPartial
                return step(affected)
            }
        }
    }
}

extension AffectedOrders {
    /// The change may have been made already, so an order that cannot be read must not turn the reply into a refusal.
    fileprivate init(
        among locations: [OrderLocation], with reader: any RecordReader, from former: ShopSettings,
        to new: ShopSettings,
        at now: Moment
    ) {
        self.init()
        let before = RuleTrial(menu: former.menu, rules: former.rules, at: now)
        let after = RuleTrial(menu: new.menu, rules: new.rules, at: now)
        for location in locations {
            guard let order = try? location.read(with: reader).agreed else {
                isPartial = true
                continue
            }
            if !after.faults(of: order).isSubset(of: before.faults(of: order)) { numbers.append(order.number) }
        }
    }
}
