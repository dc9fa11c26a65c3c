import Arguments
import CupcakeClient

private let methodOption = Option(
    "method", value: "METHOD", help: "Record the same amount again by this method, if only the method was wrong",
    completion: .words(["cash", "card", "transfer"]))

extension Command {
    static let orderVoid = Command(
        "void", summary: "Take back a payment or a refund that was recorded by mistake",
        details: """
            The order's cost stays as it is. The void counts on today, and leaves earlier days as they are.

            On a terminal it shows what would then be owed, and asks first.
            """,
        operands: [
            .order,
            Operand("PAYMENT", help: "Its place among the order's payments, from 1 (the only one)", count: .optional),
        ],
        options: [methodOption] + Correction.options,
        examples: ["cupcake order void 1 --method card", "cupcake order void 1 2"]
    ) { session in
        let given = session.given
        // Without the place, a retry would choose another payment.
        guard given.operands.count > 1 || !given.has(PaymentRequest.keyOption) else {
            throw UsageError("--key needs a PAYMENT")
        }
        let order = try await session.fetch(.order(given.operands[0]))
        let index = try order.paymentIndex(typed: given.operands.dropFirst().first)
        let void = Correction(noun: "void", order: order) {
            .void(order.id, payment: index, method: given.value(methodOption), key: $0, preview: $1)
        }
        do { try await void.make(in: session, retry: "the payment \(index + 1) and ") } catch {
            throw CommandError(error, summary: "nothing was recorded") {
                $0.field == "method" ? methodOption.spelling : $0.field
            }
        }
    }
}

extension Order {
    fileprivate func paymentIndex(typed text: String?) throws -> Int {
        if let place = text.flatMap({ Int($0) }), place > 0, place <= payments.count { return place - 1 }
        let voidable = payments.indices.filter {
            !payments[$0].isVoided && payments[$0].voids == nil && payments[$0].card == nil
        }
        guard !voidable.isEmpty else {
            throw CommandError(Refusal(.conflict, "order \(number) has no payment to void"))
        }
        if text == nil, voidable.count == 1 { return voidable[0] }
        let choices = voidable.map { index in
            let payment = payments[index]
            let amount = money(abs(payment.cents), currency)
            return "\(index + 1) (\(payment.verb.lowercased()) \(amount), \(payment.method), \(payment.day))"
        }
        throw UsageError("PAYMENT must be \(listed(choices, with: "or"))")
    }
}
