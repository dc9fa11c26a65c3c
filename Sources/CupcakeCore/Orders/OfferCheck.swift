/// Holds an order's items to what can be had on its day. As much as an amended order already had for that day is never
/// refused.
struct OfferCheck {
    let shop: Shop
    let itemCheck: ItemCheck
    let terms: OrderTerms
    /// The terms before an amendment.
    let previous: OrderTerms?

    func run(on order: OrderForm, faults: inout Faults) {
        guard shop.stock.mayRefuseAny else { return }
        var checked: Set<String> = []
        for (index, form) in order.allItems.enumerated() {
            guard let listing = shop.stock.listing(for: form), checked.insert(listing.name).inserted else { continue }
            let field =
                form.product == nil
                ? itemCheck.flavorField(for: form.flavor, at: index) : itemCheck.path("product", at: index)
            check(listing, named: field, faults: &faults)
        }
    }

    private func check(_ listing: Listing, named field: String, faults: inout Faults) {
        let (day, name) = (terms.dueDate, listing.name)
        let (wanted, had) = (quantity(of: listing, in: terms), previous.map { quantity(of: listing, in: $0) })
        let isMore = had.map { wanted > $0 } ?? true
        guard isMore || day != previous?.dueDate else { return }
        func advice() -> String { "; " + shop.stock.advice(for: day, insteadOf: listing) }

        if isMore, listing.isRetired {
            faults.addUnlessOverridden(field, .notOffered, "\(name) is no longer made" + advice())
        } else if let season = listing.season, !season.contains(day) {
            faults.addUnlessOverridden(field, .notOffered, "\(name) is made only \(season.inWords)" + advice())
        }
        if isMore, !faults.isOverride, shop.stock.isSoldOut(listing) {
            faults.add(field, .soldOut, "\(name) is sold out" + advice())
        } else if !faults.isOverride, shop.stock.isSoldOut(listing, on: day) {
            faults.add(field, .soldOut, "\(name) is sold out for \(day.inWords)" + advice())
        }
        guard let limit = listing.dailyLimit else { return }
        let others = shop.orders.quantity(of: listing, due: day) - (day == previous?.dueDate ? had ?? 0 : 0)
        let left = max(limit - others, 0)
        guard wanted > left else { return }
        let problem = left == 0 ? "\(name) is sold out" : "only \(left) of \(name) \(left == 1 ? "is" : "are") left"
        faults.addOrWarnOfOverfilling(field, .soldOut, "\(problem) for \(day.inWords)") {
            left == 0 ? "; choose another day" : "; order fewer, or choose another day"
        }
    }

    private func quantity(of listing: Listing, in terms: OrderTerms) -> Int {
        terms.items.reduce(0) { $0 + ($1.menuName.map(listing.isKnown) == true ? $1.quantity : 0) }
    }
}

extension Listing {
    /// Whether this is its name, or was.
    package func isKnown(as other: String) -> Bool {
        other == name || other.lowercased() == name.lowercased() || other.lowercased() == formerName?.lowercased()
    }
}

extension Menu.Season {
    fileprivate var inWords: String {
        let ends = [from, until].map { Day("2000-\($0)")?.dayAndMonth ?? $0 }
        return "from \(ends[0]) to \(ends[1])"
    }
}
