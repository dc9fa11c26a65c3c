import Arguments
import CupcakeClient

/// A credit or a void. On a terminal it first shows what the order would then cost and owe, and asks.
struct Correction {
    static let options = [PaymentRequest.keyOption, Prompt.yes]

    /// `credit` or `void`.
    let noun: String
    let order: Order
    let call: (_ key: String, _ isPreview: Bool) -> Call<Confirmation>

    /// `retry` is what a second try needs besides the key, if anything.
    func make(in session: Session, retry: String = "") async throws {
        let givenKey = session.given.value(PaymentRequest.keyOption)
        let key = givenKey ?? randomKey()
        if let prompt = Prompt(session.given) {
            let preview = try await session.fetch(call(key, true)).order
            let heading = Line("Order \(order.number) would be:", .strong)
            Screen.error.say([heading] + Bill(preview, showsReferences: true).lines + [preview.costLine, ""])
            guard try prompt.confirm("Record the \(noun)?") else {
                throw CommandError(.refused, "nothing was recorded")
            }
        }
        let change = KeyedChange(
            call: call(key, false), verb: "given the \(noun)",
            retry: "repeat the command with \(retry)--key \(shellQuoted(key))", hasGivenKey: givenKey != nil)
        try await change.makeAndShow(in: session) { changed, isRepeat in
            let heading = isRepeat ? "That \(noun) was already on order" : "Recorded a \(noun) on order"
            return [Line("\(heading) \(order.number).", .good)] + Bill(changed, showsReferences: true).lines
                + [changed.costLine, changed.balanceLine]
        }
    }
}
