import CupcakeCore
import JSON

extension JSON {
    /// A record's `day`, if it is one that the books can hold.
    var entryDay: Day? { read("day").flatMap { OrderBook.canHold($0) ? $0 : nil } }
}

extension PaymentEntry {
    init?(record: JSON, isRefund: Bool) {
        guard let number = record.orderNumber, record.cents("cents") ?? 0 > 0,
            let payment = Payment(json: record, sign: isRefund ? -1 : 1), OrderBook.canHold(payment.day)
        else { return nil }
        self.init(number: number, payment: payment, key: record.read("key"))
    }

    func writeRecord(to writer: inout JSONWriter) {
        writer.member("number", number)
        writer.member("key", key)
        writer.member("cents", abs(payment.cents))
        writer.member("method", payment.method)
        writer.member("day", payment.day)
        writer.member("reference", payment.reference)
    }
}

/// It repeats the mistake's amount and method, so that replay needs no other record. A refund's amount is negative.
extension VoidEntry {
    init?(record: JSON) {
        guard let number = record.orderNumber, let index = record.cents("payment"), let mistake = Payment(json: record),
            let day = record.entryDay
        else { return nil }
        self.init(
            number: number, key: record.read("key"), index: index, cents: mistake.cents, method: mistake.method,
            day: day, newMethod: record["newMethod"]?.string)
    }

    func writeRecord(to writer: inout JSONWriter) {
        writer.member("number", number)
        writer.member("key", key)
        writer.member("payment", index)
        writer.member("cents", -reversal.cents)
        writer.member("method", reversal.method)
        writer.member("newMethod", newMethod)
        writer.member("day", reversal.day)
    }
}

extension CreditEntry {
    init?(record: JSON) {
        guard let number = record.orderNumber, let credit = Credit(json: record), OrderBook.canHold(credit.day),
            let lines = record["left"]?.all(Charges.Line.init(json:)), lines.count <= 2 * OrderForm.mostItems,
            let refundCents = record["refundCents"].map(\.cents) ?? 0
        else { return nil }
        let left = Charges(lines: lines, isTaxIncluded: record["taxIncluded"]?.bool ?? false)
        guard left.totalCents <= Menu.largestTotalCents else { return nil }
        self.init(
            number: number, key: record.read("key"), credit: credit, left: left,
            refundMethod: record["refundMethod"]?.string, refundCents: refundCents)
        guard let list = record["cardRefunds"] else { return }
        guard let refunds = [CardTransfer](json: list) else { return nil }
        refund(toCards: refunds)
    }

    func writeRecord(to writer: inout JSONWriter) {
        writer.member("number", number)
        writer.member("key", key)
        credit.writeMembers(to: &writer)
        writer.member("refundMethod", refundMethod)
        writer.member("refundCents", unlessZero: refundCents)
        if !cardRefunds.isEmpty { writer.objects("cardRefunds", cardRefunds) { $1.writeMembers(to: &$0) } }
        writer.member("taxIncluded", left.isTaxIncluded ? true : nil)
        writer.objects("left", left.lines) { $1.writeMembers(to: &$0) }
    }
}

extension Charges.Line {
    fileprivate init?(json: JSON) {
        guard let cents = json.cents("cents"), let taxes = json["taxes"].map({ $0.all(Totals.Tax.init(json:)) }) ?? [],
            taxes.count <= TaxRules.mostRatesInClass
        else { return nil }
        self.init()
        self.cents = cents
        self.taxes = taxes
        item = json["item"]?.int
        flavor = json["flavor"]?.string
        quantity = json.cents("quantity") ?? 0
        discountCents = json.cents("discountCents") ?? 0
    }

    fileprivate func writeMembers(to writer: inout JSONWriter) {
        writer.member("item", item)
        writer.member("flavor", flavor)
        writer.member("quantity", unlessZero: quantity)
        writer.member("cents", cents)
        writer.member("discountCents", unlessZero: discountCents)
        if !taxes.isEmpty { writer.objects("taxes", taxes) { $1.writeMembers(to: &$0) } }
    }
}
