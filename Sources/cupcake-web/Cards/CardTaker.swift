import CupcakeClient
import CupcakeProtocol
import CupcakeValues
import Posix
import Synchronization

/// Carries out at Stripe what the daemon has journaled, and tells the daemon what Stripe has.
///
/// It keeps nothing that matters. Each step may be cut short or repeated, by this gateway or another.
final class CardTaker: Sendable {
    /// Each takes a thread while Stripe is slow.
    private static let mostVisitors = 64

    let stripe: Stripe
    private let daemon: DaemonConnection
    private let publicURL: String
    private let visitors = Atomic(0)
    /// Whether a call has failed in a way that may stand in the way of all. The worker then checks.
    let hasHadTrouble = Atomic(false)

    init(stripe: Stripe, daemon: DaemonConnection, publicURL: String) {
        self.stripe = stripe
        self.daemon = daemon
        self.publicURL = publicURL
    }

    /// Where Stripe sends the customer afterwards. The order's id is a secret, so the browser remembers that.
    static func returnURL(forOrder number: Int, at publicURL: String) -> String { "\(publicURL)order?back=\(number)" }

    // MARK: For visitors

    /// The order's open payment, which has Stripe's page.
    func checkout(order number: Int, isForAll: Bool) async throws -> CardTransfer {
        let request = OpenCheckout(
            .number(number), isForAll: isForAll, isLive: stripe.isLive,
            returnURL: Self.returnURL(forOrder: number, at: publicURL))
        return try await forVisitor {
            // A page is shown only when the daemon gives it back, so only once it is journaled and while it is right.
            for _ in 0..<6 {
                let reply = try await ask(request)
                if reply.payment.isWithdrawn {
                    guard try await advance(reply.payment, ofOrder: number) != .succeeded else {
                        throw ErrorResponse(.conflict, "a payment for this order has just arrived; look at it again")
                    }
                } else if reply.payment.url != nil {
                    return reply.payment
                } else if reply.payment.isUnsent {
                    try await openPage(for: reply.payment, origin: reply.origin)
                } else {
                    break
                }
            }
            throw ErrorResponse(.conflict, "a payment for this order is under way; look at it again in a moment")
        }
    }

    /// Asks Stripe about the order's open payment. If that fails, the order goes on saying that it is pending.
    func refresh(_ order: Order) async {
        for payment in order.cards where payment.isOpenPayment && payment.stripeID != nil {
            _ = try? await forVisitor { try await advance(payment, ofOrder: order.number) }
        }
    }

    private func forVisitor<Value>(_ work: () async throws -> Value) async throws -> Value {
        defer { visitors.subtract(1, ordering: .relaxed) }
        guard visitors.add(1, ordering: .relaxed).newValue <= Self.mostVisitors else {
            throw ErrorResponse(.busy, "many people are paying just now; try again in a moment")
        }
        do { return try await work() } catch let error as StripeError {
            note(error)
            throw ErrorResponse(.unavailable, "cards cannot be taken just now; try again shortly, or ask the shop")
        }
    }

    /// Nobody can pay on a page whose address never arrived, so after any failure the payment is safely given up. The
    /// next try then has a new key, for which Stripe will not replay this failure.
    private func openPage(for payment: CardTransfer, origin: CardOrigin) async throws {
        do { try await record(stripe.openPage(for: payment, origin: origin)) } catch let error as StripeError {
            Log.warning("no page to pay on was opened for order \(origin.number): \(error)")
            try await record(payment.failing("\(error)"), for: origin)
            throw error
        }
    }

    // MARK: Pending transfers

    /// Takes a pending transfer as far as it can go now. For a payment, it returns the state that Stripe gives.
    @discardableResult
    func advance(_ transfer: CardTransfer, ofOrder number: Int) async throws -> CardTransfer.State {
        func giveUp(_ problem: String? = nil) async throws -> CardTransfer.State {
            try await record(transfer.failing(problem), for: CardOrigin(number: number))
            return .failed
        }
        guard transfer.isLive == stripe.isLive else {
            guard stripe.isLive else { return .pending }
            return try await giveUp(transfer.kind == .refund ? "the payment was a test" : nil)
        }
        do {
            guard transfer.kind == .payment else {
                try await advance(refund: transfer, ofOrder: number)
                return .pending
            }
            guard let id = transfer.stripeID else { return try await giveUp() }
            // If a page cannot be closed, it may have been paid.
            let closed = transfer.isWithdrawn ? try? await stripe.closePage(id) : nil
            let page = if let closed { closed } else { try await stripe.page(id) }
            try await record(page)
            return page.payment.state
        } catch StripeError.refused(404, _) where transfer.kind == .payment {
            return try await giveUp("this key's Stripe account does not have its page")
        }
    }

    private func advance(refund: CardTransfer, ofOrder number: Int) async throws {
        let origin = CardOrigin(number: number)
        // Stripe forgets a key in time, so look first for the refund that an earlier try may have made.
        guard let unsent = try await recordAll(ofPayment: refund.paymentID ?? "") else {
            guard refund.isUnsent else { return }
            try await record(refund.failing("this key's Stripe account does not have the payment"), for: origin)
            return
        }
        guard unsent.contains(refund.id) else { return }
        do { try await record(stripe.send(refund), for: origin) } catch StripeError.refused(let status, let message)
            where status != 401
        {
            try await record(refund.failing(message), for: origin)
        }
    }

    /// Records whatever has happened at Stripe that no pending transfer would show.
    func sweep(since time: Timestamp) async throws {
        // A restore can lose a page that is still open. Those come first, since one may be paid at any moment.
        for page in try await stripe.openPages() { try await record(page) }
        for id in try await stripe.payments(changedSince: time) {
            // One failure need not start a long sweep again.
            do { _ = try await recordAll(ofPayment: id) } catch { _ = try await recordAll(ofPayment: id) }
        }
    }

    /// Records a payment with its refunds and disputes. Returns the ids of its order's unsent transfers, or nil if it was
    /// not made on one of this program's pages.
    private func recordAll(ofPayment id: String) async throws -> [String]? {
        guard let page = try await stripe.page(ofPayment: id) else { return nil }
        let others = try await stripe.refundsAndDisputes(ofPayment: id)
        var unsent = try await record(page)
        for transfer in others { unsent = try await record(transfer, for: page.origin) }
        return unsent
    }

    @discardableResult
    private func record(_ page: Stripe.Page) async throws -> [String] {
        try await record(page.payment, for: page.origin)
    }

    @discardableResult
    private func record(_ transfer: CardTransfer, for origin: CardOrigin) async throws -> [String] {
        try await ask(RecordCard(transfer, for: origin)).unsent
    }

    /// Asks with the gateway's own rights.
    func ask<Asked: Operation>(_ operation: Asked) async throws(ErrorResponse) -> Asked.Reply {
        try await daemon.perform { try await $0.send(.asking(operation)).reply }
    }

    func note(_ error: StripeError) {
        if case .refused = error, !error.isAboutKey { return }
        hasHadTrouble.store(true, ordering: .relaxed)
    }
}
