import Arguments
import CupcakeClient

extension Command {
    static let orderPay = Command(
        "pay", summary: "Record a payment or a deposit",
        details: "It only records money that you have taken, and charges no card. A payment cannot exceed the balance.",
        operands: [.order, Operand("AMOUNT", help: "Such as 20 or 20.50 (all that is owed)", count: .optional)],
        options: PaymentRequest.options,
        examples: ["cupcake order pay 1 --method cash", "cupcake order pay 1 50 --method transfer --reference deposit"]
    ) { session in
        let payment = try await PaymentRequest(session) { order in
            guard order.balanceCents > 0 else {
                throw CommandError(Refusal(.conflict, "nothing is owed on order \(order.number)"))
            }
            return order.balanceCents
        }
        let call = Call.pay(
            payment.order.id, cents: payment.cents, method: payment.method, reference: payment.reference,
            key: payment.key)
        do {
            try await payment.change(call, verb: "paid").makeAndShow(in: session) { order, isRepeat in
                [payment.heading(noun: "payment", isRepeat: isRepeat), order.balanceLine]
            }
        } catch { throw payment.explaining(error) }
    }
}
