import CupcakeValues
import Wording

/// What an email says. A customer's own text is never in its subject.
///
/// It has no columns, since most mail programs do not use a fixed-width font.
struct Letter {
    let subject: String
    let lines: [String]

    static let sample = Letter(
        subject: "A test from cupcake-notify",
        paragraphs: [["The shop's mail settings work. This message is about no order."]])

    private init(subject: String, paragraphs: [[String]]) {
        self.subject = subject
        lines = Array(paragraphs.filter { !$0.isEmpty }.joined(separator: [""]))
    }

    static func toCustomer(_ news: News, of order: Order, after event: ShopEvent, shop: ShopInfo, link: String?)
        -> Letter
    {
        let amount = money(event.refundCents ?? event.cents ?? 0, order.currency)
        let moved = "\(amount) (\(event.method ?? ""))"
        let phrase = news.phrase(whenOrderIs: order.status)
        let opening =
            switch news {
            case _ where news.isOvertaken(by: order.status): "Your order \(phrase)."
            case .placed where event.kind == .orderPaid: "Thank you for your order, and for your payment of \(moved)."
            case .placed: "Thank you for your order."
            case .awaitingPayment: order.requestToPay(at: event.at)
            case .cardTrouble:
                "Our refund of \(amount) did not reach your card. Please ask us to pay it in another way."
            case .cancelled where event.isHoldEnded:
                "Your order was not paid for in time, so it has been cancelled. You are welcome to order again."
            case .changed: "Your order has been changed. This is how it stands now."
            case .ready where order.status == .delivered: "Your order was ready, and has since been handed over."
            case .ready where order.handover == .pickup: "Your order is ready to collect."
            case .ready: "Your order is ready, and will be delivered."
            case .cancelled: "Your order has been cancelled."
            case .notReady: "We told you too soon: your order is not ready yet. We will write again when it is."
            case .reinstated: "The cancellation has been undone, so your order is going ahead."
            case .paid: "Thank you for your payment of \(moved)."
            case .refunded: "We have refunded \(moved)."
            case .credited: "We have taken \(amount) off the cost of your order."
            case .voided:
                "We recorded a \(event.isRefund ? "refund" : "payment") of \(moved) by mistake, and have corrected that."
            }
        let clashes = order.clashLines(
            under: "Please check: you told us of an allergy to something in this order.")
        let paymentNote = order.balanceCents > 0 ? shop.paymentNote : nil
        let isPayable = order.balanceCents > 0 && shop.cards != nil
        let invitation = isPayable ? "Pay by card, or see your order, here." : "See your order here."
        return Letter(
            subject: "Your order \(order.number) at \(shop.name) \(phrase)",
            paragraphs: [
                [opening], clashes, order.heading, order.bill, news.isAboutMoney ? order.taxLines(from: shop) : [],
                [paymentNote].compactMap(\.self), order.details,
                link.map { ["\(invitation) Anyone who has this link can see it too.", $0] } ?? [],
                [shop.name, shop.address, shop.phone, shop.email, shop.taxNumberInWords].compactMap(\.self),
            ])
    }

    static func toStaff(_ news: News, of order: Order, after event: ShopEvent) -> Letter {
        let isNew = news == .placed && !news.isOvertaken(by: order.status)
        let summary = "Order \(order.number) \(news.phrase(whenOrderIs: order.status))"
        let author = event.isByCustomer ? "The customer" : "Staff"
        let opening: [String] =
            switch news {
            case .changed: ["\(summary).", "\(author) changed: \(listed(event.changed))."]
            case .cardTrouble: ["\(event.card?.inWords ?? summary)."]
            case .cancelled where event.isHoldEnded: ["\(summary).", "It was not paid for in time."]
            case .cancelled: ["\(summary).", "\(author) cancelled it."]
            default: isNew ? [] : ["\(summary)."]
            }
        let topic = news == .changed ? listed(event.changed) : order.handoverInWords
        let clashes = order.clashLines(under: "ALLERGY CLASH: the customer's allergies name something in this order.")
        return Letter(
            subject:
                "\(clashes.isEmpty ? "" : "ALLERGY CLASH: ")\(isNew ? "New order \(order.number)" : summary): \(topic)",
            paragraphs: [
                clashes, opening, order.heading, order.bill, order.details, labelled("Staff note", order.staffNote),
            ])
    }
}

/// The further lines of somebody's text are indented, so that they cannot pass for the shop's.
private func labelled(_ label: String, _ text: String?) -> [String] {
    let lines = (text ?? "").split(whereSeparator: \.isNewline)
    return lines.prefix(1).map { "\(label): \($0)" } + lines.dropFirst().map { "    \($0)" }
}

extension Order {
    /// It counts the minutes from when the email is dated.
    fileprivate func requestToPay(at time: Timestamp?) -> String {
        guard let hold = quote.prepayment else { return "" }
        let minutes = max(hold.until.secondsSince1970 - (time ?? placedAt).secondsSince1970, 60) / 60
        let span = minutes < 120 ? counted(minutes, "minute") : counted(minutes / 60, "hour")
        return "Your order is not confirmed yet. We are holding it for \(span), and will confirm it once you have paid "
            + "\(money(hold.cents - paidCents, currency))."
    }

    fileprivate var heading: [String] { ["Order \(number)", handoverInWords] }

    fileprivate var bill: [String] {
        Bill(self).rows.flatMap { ["\($0.label): \($0.amount)"] + $0.notes.map { "    \($0)" } }
    }

    /// Empty if the order has no clash, or is cancelled, so that nobody will eat it.
    fileprivate func clashLines(under heading: String) -> [String] {
        clashes.isEmpty || status == .cancelled ? [] : [heading] + quote.clashesInWords.map { "\($0)." }
    }

    /// What it costs now by rate, which makes an email about money a receipt.
    fileprivate func taxLines(from shop: ShopInfo) -> [String] {
        guard let table = TaxTable(for: self, from: shop) else { return [] }
        return table.rows.map { "\($0[0]): net \($0[1]), tax \($0[2]), gross \($0[3])" } + table.legend
    }

    /// What the customer wrote.
    fileprivate var details: [String] {
        let place = [city, displayZip].filter { !$0.isEmpty }.joined(separator: " ")
        let address = [streetAddress, place, country ?? ""].filter { !$0.isEmpty }.joined(separator: "\n")
        let fields = [
            ("Name", name), ("Address", handover == .delivery ? address : nil), ("Phone", phone), ("Email", email),
            ("Allergies", allergies), ("Note", note),
        ]
        return fields.flatMap(labelled)
    }
}
