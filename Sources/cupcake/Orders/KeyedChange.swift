import CupcakeClient

/// A change that must happen only once, such as an order or a payment. If its outcome is unknown, the user is told how
/// to repeat it safely.
struct KeyedChange {
    let call: Call<Confirmation>
    /// The word for a changed order, such as `placed`.
    let verb: String
    /// Tells the user how to repeat the change with the same key.
    let retry: String
    let hasGivenKey: Bool

    func make(in session: Session) async throws -> Reply<Confirmation> {
        do { return try await interruptible { try await session.reply(to: call) } } catch {
            if case ClientError.unreachable = error { throw error }
            var failure = CommandError(error)
            if failure.status == .unknownOutcome {
                failure.details = [
                    "The outcome is unknown: the order may have been \(verb).", "To have it once, \(retry)",
                ]
            }
            throw failure
        }
    }

    /// Prints the reply, or the lines for the order and for whether the user had made this change before.
    func show(_ reply: Reply<Confirmation>, in session: Session, _ render: (Order, _ isRepeat: Bool) -> [Line]) throws {
        let confirmation = try reply.value
        // With a key that this command made up, a duplicate can only be its own retry.
        let lines = render(confirmation.order, confirmation.isDuplicate && hasGivenKey)
        do { try session.show(json: reply.json, or: lines) } catch {
            // Exit status 1 would say that nothing was done, and a script might then do it again.
            throw CommandError(
                .unknownOutcome, "order \(confirmation.order.number) was \(verb), but \(error); to see it, \(retry)")
        }
    }

    func makeAndShow(in session: Session, _ render: (Order, _ isRepeat: Bool) -> [Line]) async throws {
        try show(await make(in: session), in: session, render)
    }
}
