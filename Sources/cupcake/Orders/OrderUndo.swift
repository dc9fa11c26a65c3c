import Arguments
import CupcakeClient

extension Command {
    static let orderUndo = Command(
        "undo", summary: "Take back an order's last change of status",
        details: """
            It works after a delivery or a cancellation too, and a second undo goes back a further step. To take back an
            amendment, amend the order again. To take back a payment, void it.
            """,
        operands: [.order], examples: ["cupcake order undo 1"]
    ) { session in
        let reference = session.given.operands[0]
        let statuses = try await standingStatuses(after: session.fetch(.history(of: reference)).compactMap(\.status))
        guard let current = statuses.last, let previous = statuses.dropLast().last else {
            let advice = "`order amend` changes an order, and `order void` takes back a payment"
            throw CommandError(Refusal(.conflict, "that order has no change of status to undo; \(advice)"))
        }
        try await session.show(.update(reference, to: previous, from: current, override: true)) {
            ["Order \($0.number) is \($0.status.label) again, and no longer \(current.rawValue)."]
        }
    }
}

/// The statuses that an order has gone through, without those that were undone.
func standingStatuses(after history: [OrderStatus]) -> [OrderStatus] {
    var statuses = [OrderStatus.accepted]
    for status in history where status != statuses.last {
        if status == statuses.dropLast().last { statuses.removeLast() } else { statuses.append(status) }
    }
    return statuses
}
