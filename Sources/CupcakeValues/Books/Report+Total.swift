import JSON

extension Report {
    /// The sums of a whole period in one currency.
    public struct Total: Equatable, Sendable {
        /// An ISO 4217 code.
        public let currency: String
        /// The money taken, by method.
        public package(set) var methods: [MethodTotal] = []
        /// The sales, by rate. Those that bear no tax come last.
        public package(set) var rates: [RateTotal] = []
        /// The sum of the days' orders.
        public package(set) var orders = 0
        /// The sum of the days' cakes.
        public package(set) var cakes = 0
        /// The sum of the days' discounts.
        public package(set) var discountCents = 0
        /// The sum of the days' fees for delivery.
        public package(set) var deliveryCents = 0
        /// What customers owed the shop at the end of the period, for orders of any day.
        public package(set) var owedToShopCents = 0
        /// What the shop owed its customers then.
        public package(set) var owedByShopCents = 0

        package init(currency: String) { self.currency = currency }

        /// Payments less refunds.
        public var takenCents: Int { methods.reduce(0) { $0 &+ $1.cents } }
        /// The sales, with their tax.
        public var revenueCents: Int { rates.reduce(0) { $0 &+ $1.grossCents } }
        /// The tax on the sales.
        public var taxCents: Int { rates.reduce(0) { $0 &+ $1.taxCents } }
        /// The sales, without their tax.
        public var netCents: Int { revenueCents &- taxCents }
    }
}

extension Report.Total {
    init?(json: JSON) {
        guard let currency = json["currency"]?.string, let methods = json["methods"]?.all(MethodTotal.init(json:)),
            let rates = json["rates"]?.all(RateTotal.init(json:))
        else { return nil }
        self.init(currency: currency)
        self.methods = methods
        self.rates = rates
        orders = json["orders"]?.int ?? 0
        cakes = json["cakes"]?.int ?? 0
        discountCents = json["discountCents"]?.int ?? 0
        deliveryCents = json["deliveryCents"]?.int ?? 0
        owedToShopCents = json["owedToShopCents"]?.int ?? 0
        owedByShopCents = json["owedByShopCents"]?.int ?? 0
    }

    func writeMembers(to writer: inout JSONWriter) {
        writer.member("currency", currency)
        writer.member("takenCents", takenCents)
        writer.objects("methods", methods) { $1.writeMembers(to: &$0) }
        writer.member("orders", orders)
        writer.member("cakes", cakes)
        writer.member("revenueCents", revenueCents)
        writer.member("netCents", netCents)
        writer.member("taxCents", taxCents)
        writer.member("discountCents", discountCents)
        writer.member("deliveryCents", deliveryCents)
        writer.objects("rates", rates) { $1.writeMembers(to: &$0) }
        writer.member("owedToShopCents", owedToShopCents)
        writer.member("owedByShopCents", owedByShopCents)
    }
}
