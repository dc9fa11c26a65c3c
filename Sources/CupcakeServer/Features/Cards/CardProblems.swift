import CupcakeCore

extension CardGateways {
    /// After this long, a refund that Stripe has not taken, or a sweep that is overdue, is a problem.
    private static let patienceSeconds = 3600

    /// What `status` says about cards.
    func problems(in engine: Engine) -> [String] {
        guard engine.isLeading else { return [] }
        let (shop, now) = (engine.shop, engine.now)
        var problems = Set(reports.values.compactMap(\.problem)).sorted()
        if let problem = Self.prepayProblem(in: shop) { problems.append(problem) }
        if shop.cards.service.terms == nil, !shop.cards.unfinished.isEmpty {
            problems.append(
                "no gateway takes cards, so payments or refunds are stuck on \(Self.orders(shop.cards.unfinished.keys))"
                    + "; start cupcake-web with --stripe-key-file")
        }
        if case let numbers = shop.holdsLeftToStaff(at: now), !numbers.isEmpty {
            problems.append(
                "the time to pay is up on \(Self.orders(numbers)), but a part was paid or Stripe failed"
                    + "; take the payment, or cancel")
        }
        let slow = shop.cards.unfinished.filter { _, state in
            state.transfers.contains { $0.kind == .refund && $0.isUnsent && $0.age(at: now) >= Self.patienceSeconds }
        }
        if !slow.isEmpty {
            problems.append("Stripe has not yet taken the refund on \(Self.orders(slow.keys)); it will be asked again")
        }
        if shop.cards.service.terms != nil, let swept = shop.cards.service.sweptAt,
            now.timestamp.secondsSince1970 - swept.secondsSince1970 >= Self.sweepSeconds + Self.patienceSeconds
        {
            problems.append("Stripe's events have not been read since \(swept); run cupcake-web --check-stripe")
        }
        return problems + Self.strayProblems(in: shop)
    }

    private static func prepayProblem(in shop: Shop) -> String? {
        guard shop.rules.prepay != nil else { return nil }
        let result = "so orders are taken without payment"
        guard let terms = shop.cards.service.terms else {
            return "shop.prepay is set but no gateway takes cards, \(result); start cupcake-web with --stripe-key-file"
        }
        let currency = shop.stock.menu.currency
        guard terms.leastCents[currency] == nil else { return nil }
        return "shop.prepay is set but cards cannot be taken in \(currency), \(result); remove it"
    }

    private static func strayProblems(in shop: Shop) -> [String] {
        let byPayment = Dictionary(grouping: shop.cards.service.strays.values) { $0.paymentID ?? $0.id }
        return byPayment.sorted { $0.key < $1.key }.compactMap { id, transfers in
            let cents = transfers.reduce(0) { $0 + $1.countedCents }
            guard cents != 0 else { return nil }
            let amount = Currency(transfers[0].currency).display(cents)
            return "\(amount) of Stripe's payment \(id) fits no order, and is not in the books"
                + "; find it in Stripe's dashboard, and refund it or enter its order again"
        }
    }

    private static func orders(_ numbers: some Collection<Int>) -> String {
        let named = numbers.sorted().prefix(10).map(String.init).joined(separator: ", ")
        return (numbers.count == 1 ? "order " : "orders ") + named + (numbers.count > 10 ? " and more" : "")
    }
}
