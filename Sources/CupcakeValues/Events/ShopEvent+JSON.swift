import JSON

extension ShopEvent {
    package init?(json: JSON) {
        guard let kind = json["event"]?.string, let cursor = json["cursor"]?.int, let id = json["id"]?.string else {
            return nil
        }
        self.init(Kind(rawValue: kind))
        self.cursor = cursor
        self.id = id
        at = json.read("at")
        by = json["by"]?.string
        approvedBy = json["approvedBy"]?.string
        isWalkIn = json["walkIn"]?.bool ?? false
        isByCustomer = json["byCustomer"]?.bool ?? false
        isOverride = json["override"]?.bool ?? false
        number = json["number"]?.int
        isImported = json["imported"]?.bool ?? false
        status = json.read("status")
        changed = json.read("changed") ?? []
        revision = json["revision"]?.int
        cents = json["cents"]?.int
        method = json["method"]?.string
        refundCents = json["refundCents"]?.int
        keepCents = json["keepCents"]?.int
        payment = json["payment"]?.int
        isRefund = json["refund"]?.bool ?? false
        newMethod = json["newMethod"]?.string
        isAwaitingPayment = json["awaitingPayment"]?.bool ?? false
        confirmsOrder = json["confirms"]?.bool ?? false
        isHoldEnded = json["holdEnded"]?.bool ?? false
        card = json.read("card")
        changes =
            json["changes"]?.all { change in
                change["field"]?.string.map {
                    Change(field: $0, from: change["from"]?.string, to: change["to"]?.string)
                }
            } ?? []
        user = json["user"]?.string
        resort = json["resort"]?.string
        isRetry = json["retry"]?.bool ?? false
    }

    package func writeMembers(to writer: inout JSONWriter) {
        writer.member("cursor", cursor)
        writer.member("id", id)
        writer.member("event", kind.rawValue)
        if let at { writer.member("at", at) } else { writer.member("at", orNull: String?.none) }
        writer.member("by", orNull: by)
        writer.member("approvedBy", approvedBy)
        writer.member("byCustomer", isByCustomer ? true : nil)
        writer.member("override", isOverride ? true : nil)
        writer.member("number", number)
        writer.member("imported", isImported ? true : nil)
        writer.member("walkIn", isWalkIn ? true : nil)
        writer.member("status", status?.rawValue)
        if !changed.isEmpty { writer.member("changed", changed) }
        writer.member("revision", revision)
        writer.member("cents", cents)
        writer.member("method", method)
        writer.member("refundCents", refundCents)
        writer.member("keepCents", keepCents)
        writer.member("payment", payment)
        writer.member("refund", isRefund ? true : nil)
        writer.member("newMethod", newMethod)
        writer.member("awaitingPayment", isAwaitingPayment ? true : nil)
        writer.member("confirms", confirmsOrder ? true : nil)
        writer.member("holdEnded", isHoldEnded ? true : nil)
        if let card { writer.object("card", card.writeMembers) }
        if !changes.isEmpty {
            writer.objects("changes", changes) { writer, change in
                writer.member("field", change.field)
                writer.member("from", change.from)
                writer.member("to", change.to)
            }
        }
        writer.member("user", user)
        writer.member("resort", resort)
        writer.member("retry", isRetry ? true : nil)
    }
}
