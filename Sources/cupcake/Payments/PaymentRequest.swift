import Arguments
import CupcakeClient
import Parsing

/// A payment or a refund as the command line gives it.
struct PaymentRequest {
    private static let methodOption = Option(
        "method", value: "METHOD", help: "How the money moved, such as cash or card (required)",
        completion: .words(["cash", "card", "transfer"]))
    private static let referenceOption = Option("reference", value: "TEXT", help: "A note, such as a receipt's number")
    static let keyOption = Option(
        "key", value: "KEY", help: "Record it only once, however often this key is sent")

    static let options = [methodOption, referenceOption, keyOption]

    /// The order before the payment.
    let order: Order
    let cents: Int
    let method: String
    let reference: String?
    let key: String
    let hasGivenKey: Bool

    /// `usualCents` gives the amount for a command that names none.
    init(_ session: Session, usualCents: (Order) throws -> Int) async throws {
        let given = session.given
        guard let method = given.value(Self.methodOption) else {
            throw UsageError("--method is missing: how the money moved, such as cash or card")
        }
        // Without the amount, a retry would work out another from the new balance.
        guard given.operands.count > 1 || !given.has(Self.keyOption) else { throw UsageError("--key needs an AMOUNT") }
        order = try await session.fetch(.order(given.operands[0]))
        cents = try given.operands.dropFirst().first.map(order.cents(typed:)) ?? usualCents(order)
        guard (1...Menu.largestTotalCents).contains(cents) else {
            throw UsageError(
                "AMOUNT must be from \(money(1, order.currency)) to \(money(Menu.largestTotalCents, order.currency))")
        }
        self.method = method
        reference = given.value(Self.referenceOption)
        key = given.value(Self.keyOption) ?? randomKey()
        hasGivenKey = given.has(Self.keyOption)
    }

    var amount: String { money(cents, order.currency) }

    /// The change that sends this call. `verb` is `paid` or `refunded`.
    func change(_ call: Call<Confirmation>, verb: String) -> KeyedChange {
        let number = Currency(order.currency).number(cents)
        let retry = "repeat the command with the amount \(number) and --key \(shellQuoted(key))"
        return KeyedChange(call: call, verb: verb, retry: retry, hasGivenKey: hasGivenKey)
    }

    /// Says that it was recorded. `noun` is `payment` or `refund`.
    func heading(noun: String, isRepeat: Bool) -> Line {
        let what = "a \(noun) of \(amount) (\(method.lowercased())) on order \(order.number)."
        return Line((isRepeat ? "There was already " : "Recorded ") + what, .good)
    }

    /// Returns a failure that names each fault as the command line does.
    func explaining(_ error: any Error) -> CommandError {
        CommandError(error, summary: "nothing was recorded") { fault in
            let labels = [
                "cents": amount, "method": Self.methodOption.spelling, "reference": Self.referenceOption.spelling,
                "refundMethod": Self.methodOption.spelling, "reason": Self.referenceOption.spelling,
            ]
            return labels[fault.field] ?? fault.field
        }
    }
}

extension Order {
    /// Reads an amount in the order's currency from the command line.
    func cents(typed text: String) throws -> Int {
        do { return try Currency(currency).cents(typed: text) } catch { throw UsageError(error.description) }
    }
}
