import CupcakeClient

extension ShopEvent {
    /// What happened, such as "paid £20.00 (cash)".
    func action(currency: String) -> String {
        let payment = "\(money(cents ?? 0, currency)) (\(method ?? ""))"
        let refund = refundCents.map { ", and refunded \(money($0, currency)) (\(method ?? ""))" } ?? ""
        let action =
            switch kind {
            case .orderPlaced: isImported ? "imported" : isWalkIn ? "sold over the counter" : "placed"
            case .orderAmended: "amended: \(changed.joined(separator: ", "))"
            case .orderUpdated:
                "became \(status?.rawValue ?? "")" + (keepCents.map { ", keeping \(money($0, currency))" } ?? "")
            case .orderPaid: "paid \(payment)"
            case .orderRefunded: "refunded \(payment)"
            case .orderCredited: "credited \(money(cents ?? 0, currency))\(refund)"
            case .orderVoided:
                "voided a \(isRefund ? "refund" : "payment") of \(payment)"
                    + (newMethod.map { ", which was by \($0)" } ?? "")
            case .orderCard: card?.inWords ?? kind.rawValue
            case .orderErased: "erased"
            case .favoriteAdded: "\(resort ?? "") added to the favorites of \(user ?? "")"
            case .favoriteRemoved: "\(resort ?? "") removed from the favorites of \(user ?? "")"
            case .favoriteErased: "a change to favorites that have been erased"
            default: kind.rawValue
            }
        let hold =
            isAwaitingPayment
            ? ", awaiting payment" : confirmsOrder ? ", and so confirmed" : isHoldEnded ? ", not paid in time" : ""
        return action + hold + (isOverride ? " (override)" : "") + (approvedBy.map { ", approved by \($0)" } ?? "")
    }

    /// Who did it, if that was recorded.
    var author: String? { isByCustomer ? "a customer" + (by.map { " (\($0))" } ?? "") : by }
}

extension Consumer {
    var progress: String {
        let counts = [(stuck, "stuck"), (givenUp, "given up")].filter { $0.0 > 0 }.map { "\($0) \($1)" }
        let lag = behind > 0 ? ["\(counted(behind, "event")) behind"] : []
        return (lag + counts).isEmpty ? "up to date" : (lag + counts).joined(separator: ", ")
    }
}
