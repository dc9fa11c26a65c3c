import CupcakeClient

/// What an email says. A customer's own text is never in its subject.
struct Wording {
    /// What an email tells of an order.
    enum Occasion {
        case placed, changed, ready, cancelled

        /// Nil for an event that nobody is emailed about.
        init?(_ event: ShopEvent) {
            switch (event.kind, event.status) {
            case (.orderPlaced, _): self = .placed
            case (.orderAmended, _): self = .changed
            case (.orderUpdated, .ready): self = .ready
            case (.orderUpdated, .cancelled): self = .cancelled
            default: return nil
            }
        }
    }

    let subject: String
    let lines: [String]

    static let sample = Wording(
        subject: "A test from cupcake-notify",
        paragraphs: [["The shop's mail settings work. This message is about no order."]])

    private init(subject: String, paragraphs: [[String]]) {
        self.subject = subject
        lines = Array(paragraphs.filter { !$0.isEmpty }.joined(separator: [""]))
    }

    static func forCustomer(_ occasion: Occasion, of order: Order, shop: ShopInfo, link: String?) -> Wording {
        let (state, opening) =
            switch occasion {
            case .placed: ("is confirmed", "Thank you for your order.")
            case .changed: ("has changed", "Your order has been changed. This is how it stands now.")
            case .ready where order.handover == .pickup: ("is ready", "Your order is ready to collect.")
            case .ready: ("is ready", "Your order is ready, and will be delivered.")
            case .cancelled: ("is cancelled", "Your order has been cancelled.")
            }
        let receipt = Receipt(of: order)
        let paymentNote = order.balanceCents > 0 ? shop.paymentNote : nil
        return Wording(
            subject: "Your order \(order.number) at \(shop.name) \(state)",
            paragraphs: [
                [opening] + laterNews(of: order, after: occasion),
                receipt.heading, receipt.amounts, [paymentNote].compactMap(\.self), receipt.customer,
                link.map { ["See your order here. Anyone who has this link can see it too.", $0] } ?? [],
                [shop.name, shop.address, shop.phone, shop.email].compactMap(\.self),
            ])
    }

    static func forStaff(of order: Order) -> Wording {
        let receipt = Receipt(of: order)
        return Wording(
            subject: "New order \(order.number): \(receipt.handover)",
            paragraphs: [laterNews(of: order, after: .placed), receipt.heading, receipt.amounts, receipt.customer])
    }

    /// A message that was held up can be overtaken by what happens to its order.
    private static func laterNews(of order: Order, after occasion: Occasion) -> [String] {
        switch (occasion, order.status) {
        case (.cancelled, .cancelled): []
        case (.cancelled, _): ["The cancellation has since been undone."]
        case (_, .cancelled): ["The order has since been cancelled."]
        case (.ready, .delivered): ["The order has since been handed over."]
        default: []
        }
    }
}
