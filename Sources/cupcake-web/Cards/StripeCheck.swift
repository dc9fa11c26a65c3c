import CupcakeClient
import CupcakeProtocol
import CupcakeValues
import Posix

/// What `--check-stripe` does. It moves no money, and needs no daemon.
struct StripeCheck {
    let stripe: Stripe
    let publicURL: String

    /// Prints a line for each step, and returns whether all went well.
    func run() async -> Bool {
        print(stripe.isLive ? "This is a live key: it takes real money." : "This is a test key: no real money moves.")
        var steps: [(name: String, run: () async throws -> Void)] = Stripe.resources.map { resource in
            ("Reading \(resource.name)", { try await stripe.checkReading(resource.path) })
        }
        steps.append(("Writing Charges and Refunds", checkRefunding))
        if !stripe.isLive { steps.append(("Making and expiring a Checkout Session", openAndClosePage)) }
        var isWell = true
        for step in steps {
            do {
                try await step.run()
                print("\(step.name): ok")
            } catch {
                print("\(step.name): \(error)")
                isWell = false
                // Only a missing permission leaves the other steps worth trying.
                guard case StripeError.refused(403, _) = error else { break }
            }
        }
        if isWell, stripe.isLive {
            print("No session was made; check that with a test key that has the same permissions.")
        }
        return isWell
    }

    /// A refund of no payment is refused as invalid if the key may refund, and as forbidden if it may not.
    private func checkRefunding() async throws {
        do { _ = try await stripe.connection.post("refunds", idempotencyKey: randomKey()) } catch StripeError.refused(
            400, _)
        {}
    }

    private func openAndClosePage() async throws {
        let now = Timestamp(secondsSince1970: LocalTime.now.secondsSince1970)
        var payment = CardTransfer(
            id: randomKey(), kind: .payment, cents: 500, currency: "USD", isLive: false, since: now)
        payment.title = "A check by cupcake-web"
        payment.returnURL = CardTaker.returnURL(forOrder: 0, at: publicURL)
        let opened = try await stripe.openPage(
            for: payment, origin: CardOrigin(number: 0, shopID: "check", tag: "check"))
        let closed = try await stripe.closePage(opened.payment.stripeID ?? "")
        guard opened.payment.url != nil, closed.payment.state == .failed else {
            throw StripeError.unanswered("its session had no page, or did not expire")
        }
    }
}
