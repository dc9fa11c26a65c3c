import Arguments
import CupcakeClient

private let itemOption = Option(
    "item", value: "ITEM", help: "So many of an item, by its name or its place: '6 vanilla' or '6 #1'", repeatable: true
)
private let deliveryOption = Option("delivery", help: "The fee for delivery")
private let refundOption = Option(
    "refund", value: "METHOD", help: "Also record that what is then overpaid was given back, by this method",
    completion: .words(["cash", "card", "transfer"]))
private let reasonOption = Option("reason", value: "TEXT", help: "A note for staff")

extension Command {
    static let orderCredit = Command(
        "credit", summary: "Lower what a delivered order costs",
        details: """
            Items and the fee for delivery come off at what they cost, with their own discount and tax. An AMOUNT is
            shared over the whole order. Either counts against today's sales, and leaves earlier days as they are.

            On a terminal it shows what the order would then cost and owe, and asks first.
            """,
        operands: [.order, Operand("AMOUNT", help: "Such as 5 or 5.50, in place of items", count: .optional)],
        options: [itemOption, deliveryOption, refundOption, reasonOption] + Correction.options,
        examples: [
            "cupcake order credit 1 --item '6 vanilla' --refund cash --reason dropped", "cupcake order credit 1 5",
        ]
    ) { session in
        let given = session.given
        guard (given.operands.count > 1) != (given.has(itemOption) || given.has(deliveryOption)) else {
            throw UsageError("say what to credit: either an AMOUNT, or --item and --delivery")
        }
        let order = try await session.fetch(.order(given.operands[0]))
        var request = CreditRequest()
        request.cents = try given.operands.dropFirst().first.map(order.cents(typed:))
        request.items = try given.values(itemOption).map(order.item(typed:))
        request.includesDelivery = given.has(deliveryOption)
        request.refundMethod = given.value(refundOption)
        request.reason = given.value(reasonOption)
        var labels = [
            "cents": "AMOUNT", "delivery": deliveryOption.spelling, "refundMethod": refundOption.spelling,
            "reason": reasonOption.spelling,
        ]
        for (place, text) in given.values(itemOption).enumerated() {
            for key in ["index", "quantity"] { labels["items[\(place)].\(key)"] = "--item \(shellQuoted(text))" }
        }
        let credit = Correction(noun: "credit", order: order) { .credit(order.id, request, key: $0, preview: $1) }
        do { try await credit.make(in: session) } catch {
            throw CommandError(error, summary: "nothing was recorded") { labels[$0.field] ?? $0.field }
        }
    }
}

extension Order {
    /// Reads a quantity, and then some of an item's name or `#` and its place from 1.
    fileprivate func item(typed text: String) throws -> Credit.Item {
        let words = text.split(maxSplits: 1, whereSeparator: \.isWhitespace)
        let choices = items.enumerated().map { "#\($0 + 1) \($1.inWords)" }.joined(separator: "; ")
        guard words.count == 2, let quantity = Int(words[0]) else {
            throw UsageError("--item needs a quantity and an item, such as '1 #1'; the order has \(choices)")
        }
        let name = words[1].trimmed
        let exact = items.indices.filter { name == "#\($0 + 1)" || Text.folded(items[$0].title) == Text.folded(name) }
        let found =
            exact.isEmpty ? items.indices.filter { Text.contains(items[$0].title, folded: Text.folded(name)) } : exact
        guard found.count == 1 else {
            let problem = found.isEmpty ? "is not in the order" : "could be several items, so give its place"
            throw UsageError("'\(Text.excerpt(name))' \(problem); the order has \(choices)")
        }
        return Credit.Item(index: found[0], quantity: quantity)
    }
}
