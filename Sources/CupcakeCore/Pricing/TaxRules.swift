/// One tax, which is a name and a rate.
package struct TaxRate: Hashable, Sendable {
    package let name: String
    package let percent: Percent

    package init(name: String, percent: Percent) {
        self.name = name
        self.percent = percent
    }
}

/// Which taxes the shop charges. With no settings there are none.
package struct TaxRules: Equatable, Sendable {
    package static let mostClasses = 20
    package static let mostRatesInClass = 5

    package var isIncluded = false
    package var classes: [String: [TaxRate]] = [:]
    /// The class of whatever names none.
    package var defaultClass: String?
    /// With none, the fee is taxed as the items are.
    package var deliveryClass: String?

    package init() {}

    /// Whether everything that is sold must name its class. It would otherwise go untaxed without a word.
    package var needsClass: Bool { defaultClass == nil && !classes.isEmpty }

    /// Nil if the fee is taxed as the items are.
    var deliveryRates: [TaxRate]? { deliveryClass.map(rates(of:)) }

    func rates(of taxClass: String?) -> [TaxRate] { (taxClass ?? defaultClass).flatMap { classes[$0] } ?? [] }
}
