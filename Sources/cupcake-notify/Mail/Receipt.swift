import CupcakeClient
import SystemCalls

/// An order as lines of text. It has no columns, since most mail programs do not use a fixed-width font.
struct Receipt {
    private let order: Order

    init(of order: Order) { self.order = order }

    /// Such as `Pickup on Friday 18 January 2030 at 10:30`.
    var handover: String {
        let day = Timestamp("\(order.dueDate)T00:00:00Z").map {
            System.format(unixTime: $0.secondsSince1970, as: "%A %-d %B %Y")
        }
        let isPickup = order.handover == .pickup
        let slot = order.slot.map { isPickup ? " at \($0)" : " from \($0)" } ?? ""
        return "\(isPickup ? "Pickup" : "Delivery") on \(day ?? order.dueDate.description)\(slot)"
    }

    var heading: [String] { ["Order \(order.number)", handover] }

    /// The items, the total, and how it comes about.
    var amounts: [String] {
        let totals = order.totals
        let taxes = totals.taxes.map { line("\($0.name) \($0.percent)%", $0.taxCents) }
        var lines = order.items.map { item in
            let toppings = item.toppings.isEmpty ? "" : " with " + item.toppings.joined(separator: ", ")
            return line("\(item.quantity) × \(item.title)\(toppings)", item.totalCents)
        }
        if totals.discountCents > 0 { lines.append(line("Discount", -totals.discountCents)) }
        if totals.deliveryCents > 0 { lines.append(line("Delivery", totals.deliveryCents)) }
        if !totals.taxIncluded { lines += taxes }
        lines.append(line("Total", order.totalCents))
        if totals.taxIncluded { lines += taxes.map { "Includes " + $0 } }
        if order.paidCents > 0 { lines.append(line("Paid", order.paidCents)) }
        if order.paidCents > 0, order.balanceCents > 0 { lines.append(line("Left to pay", order.balanceCents)) }
        if order.balanceCents < 0 { lines.append(line("To be refunded", -order.balanceCents)) }
        return lines
    }

    /// What the customer wrote. Its further lines are indented, so that they cannot pass for the shop's.
    var customer: [String] {
        let place = [order.city, order.displayZip].filter { !$0.isEmpty }.joined(separator: " ")
        let address = [order.streetAddress, place, order.country ?? ""].filter { !$0.isEmpty }.joined(separator: "\n")
        let fields = [
            ("Name", order.name), ("Address", order.handover == .delivery ? address : nil), ("Phone", order.phone),
            ("Email", order.email), ("Allergies", order.allergies), ("Note", order.note),
        ]
        return fields.flatMap { label, text in
            let lines = (text ?? "").split(whereSeparator: \.isNewline)
            return lines.prefix(1).map { "\(label): \($0)" } + lines.dropFirst().map { "    \($0)" }
        }
    }

    private func line(_ label: String, _ cents: Int) -> String {
        "\(label): \(Currency(order.currency).display(cents))"
    }
}
