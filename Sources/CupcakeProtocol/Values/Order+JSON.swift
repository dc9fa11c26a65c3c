import CupcakeCore
import JSON

/// An order as replies, exports and order files show it. The journal's record has a writer of its own.
extension Order {
    /// Reads an order that a daemon wrote. It checks only that the numbers are usable.
    package init?(json: JSON) {
        guard var order = Order(contentOf: json, readItem: OrderItem.init(json:)),
            let status: OrderStatus = json.read("status")
        else { return nil }
        order.status = status
        order.isHeld = json["held"]?.bool ?? false
        order.customer = CustomerDetails(json: json)
        order.payments = json["payments"]?.all { Payment(json: $0) } ?? []
        order.balanceCents = json["balanceCents"]?.int ?? (status.isOpen ? order.totalCents : 0)
        self = order
    }

    package func writeMembers(to writer: inout JSONWriter) {
        writer.member("number", number)
        writer.member("id", identifier)
        writer.member("status", status.rawValue)
        writer.member("placedAt", placedAt)
        cakes.writeMembers(to: &writer)
        writeOffer(to: &writer)
        customer.writeMembers(to: &writer)
        writer.member("erased", isErased ? true : nil)
        writer.member("revision", revision)
        writer.member("staffOnly", isStaffOnly ? true : nil)
        writer.member("held", isHeld ? true : nil)
        writer.member("paidCents", paidCents)
        writer.member("balanceCents", balanceCents)
        guard !payments.isEmpty else { return }
        writer.objects("payments", payments) { writer, payment in
            writer.member("cents", payment.cents)
            writer.member("method", payment.method)
            writer.member("reference", payment.reference)
            writer.member("day", payment.day)
        }
    }

    /// The members that a quote has too.
    func writeOffer(to writer: inout JSONWriter) {
        writer.member("dueDate", dueDate)
        writer.member("currency", currency)
        price.writeMembers(to: &writer)
        writer.objects("items", items) { $1.writeMembers(to: &$0) }
        writer.object("totals", of: totals) { $1.writeMembers(to: &$0) }
        if let discount { writer.object("discount", discount.writeMembers) }
        writer.member("handover", handover.rawValue)
        writer.member("slot", slot?.description)
    }
}
