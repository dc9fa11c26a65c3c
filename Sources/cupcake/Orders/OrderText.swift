import Arguments
import CupcakeClient

extension Operand {
    static let order = Operand("ORDER", help: "The order's id or, for staff, its number")
}

extension Order {
    var statusLine: Line { "Order \(number) is \(status.label)." }

    var costLine: Line { "The order now costs \(money(costCents, currency), .strong)." }

    /// What is left to pay or to refund, as a sentence.
    var balanceLine: Line {
        guard pendingRefundCents == 0 else {
            let (pending, left) = (money(pendingRefundCents, currency), balanceCents + pendingRefundCents)
            let then =
                left == 0
                ? "nothing is owed" : "the \(left > 0 ? "customer" : "shop") owes \(money(abs(left), currency))"
            return "\(pending, .strong) is on its way back to the card. Once Stripe confirms that, \(then)."
        }
        guard balanceCents != 0 else { return "Nothing is owed." }
        let amount = money(abs(balanceCents), currency)
        return balanceCents > 0 ? "The customer owes \(amount, .strong)." : "The shop owes \(amount, .strong)."
    }

    var customerRows: [(label: String, text: String)] {
        isErased ? [("For", "(erased)")] : customer.rows(zip: displayZip)
    }

    /// Such as "Pickup on Friday 18 January 2030 at 10:30". A walk-in was never due, and says so.
    var due: String { isWalkIn ? "Sold over the counter on \(dueDate.inFull)" : handoverInWords }

    private func statusInWords(on clock: ShopClock) -> String {
        guard let hold = quote.prepayment else {
            return status.rawValue + (isHoldEnded ? ", as it was not paid in time" : "")
        }
        return
            "\(status.rawValue), awaiting \(money(hold.cents - paidCents, currency)) by \(clock.minute(of: hold.until))"
    }

    /// The bill and all the order's fields, to print under a heading.
    func details(on clock: ShopClock) -> [Line] {
        let facts = [
            ("Status", statusInWords(on: clock)), ("Placed", clock.minute(of: placedAt)),
            ("Amended", revision > 1 ? counted(revision - 1, "time") : ""), ("Id", id),
            ("Credited for", credits.compactMap(\.reason).joined(separator: "\n")),
        ]
        return sections([
            Bill(self, showsReferences: true).lines, clashLines(quote.clashesInWords),
            labelled(prose: [("Due", due)] + customerRows + facts),
        ])
    }
}

extension Quote {
    /// The bill, any clash, the day and the customer's details.
    func details(for customer: CustomerDetails = CustomerDetails()) -> [Line] {
        sections([
            Bill(items: items, totals: totals, currency: currency).lines, clashLines(clashesInWords),
            labelled(prose: [("Due", handoverPhrase(handover, on: dueDate, slot: slot))] + customer.rows()),
        ])
    }
}

extension CustomerDetails {
    /// The name and the address as on an envelope, followed by every other field of text under its own name.
    func rows(zip: String? = nil) -> [(label: String, text: String)] {
        func joined(_ parts: [String?], by separator: String) -> String {
            parts.compactMap(\.self).filter { !$0.isEmpty }.joined(separator: separator)
        }
        let place = joined([self[.city], zip ?? self[.zip], self[.country]], by: " ")
        let onEnvelope: [OrderField] = [.name, .streetAddress, .city, .zip, .country]
        let others = OrderField.textFields.map(\.field).filter { !onEnvelope.contains($0) }
        return [("For", joined([self[.name], self[.streetAddress], place], by: "\n"))]
            + others.map { ($0 == .staffNote ? "Staff note" : $0.description.withCapital, self[$0] ?? "") }
    }
}
