/// A change of an order's status outside the kitchen, as the journal has it.
package struct StatusUpdate: Sendable {
    package let number: Int
    package let status: OrderStatus
    package let date: EntryDate
    /// What the order costs if this cancels it.
    package var keptCents = 0
    /// As in `OrderProgress`.
    package var isSettled = false
    /// Whether this cancels the order because it was not paid in time.
    package var isHoldEnded = false

    package init(number: Int, status: OrderStatus, date: EntryDate) {
        self.number = number
        self.status = status
        self.date = date
    }
}
