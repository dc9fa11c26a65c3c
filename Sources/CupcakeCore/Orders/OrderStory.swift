/// Follows one order's events from its first, and tells the old and new values of what each changed.
///
/// It tells personal details only if it is asked to, for the copy of their data that a customer may ask for.
package struct OrderStory: Sendable {
    private var terms: OrderTerms?
    private var status = OrderStatus.accepted
    private var costCents = 0
    private let withDetails: Bool

    package init(withDetails: Bool) { self.withDetails = withDetails }

    package mutating func changes(by event: Event) -> [ShopEvent.Change] {
        let before = (terms: terms, status: status, costCents: costCents)
        follow(event)
        guard let old = before.terms, let new = terms else { return [] }
        let money = Currency(new.currency).display
        var values = [("status", Optional(before.status.rawValue), Optional(status.rawValue))]
        if case .order(.amended) = event {
            values += zip(old.valuesInWords, new.valuesInWords).map { ($0.field, $0.words, $1.words) }
            if withDetails { values += zip(old.details, new.details).map { ($0.field, $0.words, $1.words) } }
        } else {
            values.append(("cost", money(before.costCents), money(costCents)))
        }
        return values.filter { $0.1 != $0.2 }.map { ShopEvent.Change(field: $0.0, from: $0.1, to: $0.2) }
    }

    private mutating func follow(_ event: Event) {
        switch event {
        case .order(.placed(let placement)): terms = placement.order.terms
        case .order(.amended(let amendment)): terms = amendment.order.terms
        case .order(.updated(let update)): (status, costCents) = (update.status, update.keptCents)
        case .kitchen(let event): status = event.status
        case .order(.credited(let entry)): return costCents = entry.left.totalCents
        default: return
        }
        if status != .cancelled { costCents = terms?.totals.totalCents ?? 0 }
    }
}

extension OrderTerms {
    fileprivate var details: [(field: String, words: String?)] {
        let texts = items.compactMap { $0.name ?? $0.product?.message }.joined(separator: "; ")
        return OrderField.textFields.map { ($0.field.description, customer[$0.field]) }
            + [("itemTexts", texts.isEmpty ? nil : texts)]
    }

    fileprivate var valuesInWords: [(field: String, words: String?)] {
        let money = Currency(currency).display
        let itemWords = items.map(\.shown).map { item in
            (["\(item.quantity) \(item.publicTitle)"] + item.toppings).joined(separator: " + ")
        }
        let discountWords: String? =
            switch discount {
            case .percent(let percent): "\(percent)%"
            case .cents(let cents): money(cents)
            case nil: nil
            }
        return [
            ("items", itemWords.joined(separator: ", ")), ("handover", handover.rawValue),
            ("dueDate", dueDate.description), ("slot", slot?.description), ("discount", discountWords),
            ("total", money(totals.totalCents)),
        ]
    }
}
