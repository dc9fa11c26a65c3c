/// An order's cost as lines that add up to it exactly, each with its own discount and taxes. Credits come off these.
package struct Charges: Equatable, Sendable {
    /// What is left of one item, or of a part of the fee for delivery.
    package struct Line: Equatable, Sendable {
        /// The item's index, or nil for the fee.
        package var item: Int?
        /// The flavor or the product. Nil for a custom item, and for the fee.
        package var flavor: String?
        package var quantity = 0
        /// After the discount. It includes the taxes if the order's prices do.
        package var cents = 0
        package var discountCents = 0
        package var taxes: [Totals.Tax] = []

        package init() {}

        fileprivate var taxCents: Int { taxes.reduce(0) { $0 + $1.taxCents } }
    }

    package private(set) var lines: [Line]
    package let isTaxIncluded: Bool

    package init(lines: [Line], isTaxIncluded: Bool) {
        self.lines = lines
        self.isTaxIncluded = isTaxIncluded
    }

    package var totalCents: Int { lines.reduce(0) { $0 + $1.cents + (isTaxIncluded ? 0 : $1.taxCents) } }
}

extension Charges {
    init(of terms: OrderTerms) {
        var lines: [Line] = []
        Pricing(of: terms).forEachTaxedAmount(of: terms.items) { cents, rates in
            let index = lines.count
            var line = Line()
            line.cents = cents
            line.taxes = rates.map { Totals.Tax($0, cents: 0) }
            if index < terms.items.count {
                let item = terms.items[index]
                (line.item, line.flavor) = (index, item.menuName)
                (line.quantity, line.discountCents) = (item.quantity, item.discountCents)
            } else if let same = lines.firstIndex(where: { $0.item == nil && $0.taxes == line.taxes }) {
                return lines[same].cents += cents
            }
            lines.append(line)
        }
        for band in [TaxBand](of: terms) {
            let members = lines.indices.filter { lines[$0].taxes.map(\.rate) == band.rates }
            for (place, rate) in band.rates.enumerated() {
                for (index, share) in zip(
                    members, Pricing.share(band.taxCents[place], by: members.map { lines[$0].cents }))
                {
                    lines[index].taxes[place] = Totals.Tax(rate, cents: share)
                }
            }
        }
        self.init(lines: lines, isTaxIncluded: terms.totals.taxIncluded)
    }

    /// How many of an item are left.
    func quantity(ofItem index: Int) -> Int { lines.first { $0.item == index }?.quantity ?? 0 }

    var hasDelivery: Bool { lines.contains { $0.item == nil } }

    mutating func removeDelivery() { lines.removeAll { $0.item == nil } }

    /// Takes off some of an item, with their part of what is left of its price, its discount and its taxes.
    mutating func remove(_ item: Credit.Item) {
        guard let index = lines.firstIndex(where: { $0.item == item.index }) else { return }
        var line = lines[index]
        func rest(of cents: Int) -> Int { cents - Pricing.part(of: cents, item.quantity, over: lines[index].quantity) }
        line.cents = rest(of: line.cents)
        line.discountCents = rest(of: line.discountCents)
        line.taxes = line.taxes.map { Totals.Tax($0.rate, cents: rest(of: $0.taxCents)) }
        line.quantity -= item.quantity
        if line.quantity > 0 { lines[index] = line } else { lines.remove(at: index) }
    }

    /// Takes off exactly this amount, shared over all that is left. It must be at most the total.
    mutating func remove(cents: Int) {
        let taxes = lines.flatMap { $0.taxes.map(\.taxCents) }
        let taxPart = Pricing.part(of: taxes.reduce(0, +), cents, over: totalCents)
        let shares = Pricing.share(isTaxIncluded ? cents : cents - taxPart, by: lines.map(\.cents))
        var taxShares = Pricing.share(taxPart, by: taxes)[...]
        for (index, line) in lines.enumerated() {
            lines[index].cents -= shares[index]
            lines[index].discountCents -= Pricing.part(of: line.discountCents, shares[index], over: line.cents)
            lines[index].taxes = line.taxes.map { Totals.Tax($0.rate, cents: $0.taxCents - taxShares.removeFirst()) }
        }
    }
}
