// What the customer who holds an order's id may still do with it.

extension Shop {
    package func checkCustomerMayCancel(_ order: Order, at now: Moment) throws(Refusal) {
        guard order.status != .cancelled else { return }
        try checkCustomerMayChange(order.number, verb: "cancel")
        try checkNotTooLate(order, verb: "cancel", at: now)
    }

    /// Whether the cutoff and the lead days no longer allow the order's day, or its slot has begun.
    package func isTooLateToChange(_ order: Order, at now: Moment) -> Bool {
        let leadDays = stock.slowest(of: order.items.compactMap(\.menuName))?.leadDays ?? 0
        return order.dueDate < rules.schedule.firstDay(at: now, itemLeadDays: leadDays)
            || order.dueDate == now.today && order.slot.map { $0 <= now.timeOfDay } == true
    }

    func checkNotTooLate(_ order: Order, verb: String, at now: Moment) throws(Refusal) {
        guard isTooLateToChange(order, at: now) else { return }
        throw Refusal(.conflict, "it is too late to \(verb) order \(order.number) yourself; ask the shop")
    }

    func checkCustomerMayChange(_ number: Int, verb: String) throws(Refusal) {
        let entry = try orders.entry(of: number)
        guard entry.status == .accepted else {
            throw Refusal(.conflict, "order \(number) is already \(entry.status); ask the shop to \(verb) it")
        }
        guard !entry.isStaffOnly else {
            throw Refusal(
                .forbidden, "order \(number) has a payment or was specially arranged; ask the shop to \(verb) it")
        }
    }
}
