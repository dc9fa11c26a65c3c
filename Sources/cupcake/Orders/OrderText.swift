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
        guard balanceCents != 0 else { return "Nothing is owed." }
        let amount = money(abs(balanceCents), currency)
        return balanceCents > 0 ? "The customer owes \(amount, .strong)." : "The shop owes \(amount, .strong)."
    }

    var customerRows: [(label: String, text: String)] {
        isErased ? [("For", "(erased)")] : customer.rows(zip: displayZip)
    }

    /// The bill and all the order's fields, to print under a heading.
    func details(on clock: ShopClock) -> [Line] {
        let facts = [
            ("Status", status.rawValue), ("Placed", clock.minute(of: placedAt)),
            ("Amended", revision > 1 ? counted(revision - 1, "time") : ""), ("Id", id),
            ("Credited for", credits.compactMap(\.reason).joined(separator: "\n")),
        ]
        return Bill(self, showsReferences: true).lines + [""]
            + labelled(prose: [("Due", handoverInWords)] + customerRows + facts)
    }
}

extension Quote {
    var bill: Bill { Bill(items: items, totals: totals, currency: currency) }

    var due: String { handoverPhrase(handover, on: dueDate, slot: slot) }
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
            + others.map { ($0.description.withCapital, self[$0] ?? "") }
    }
}
