import CupcakeClient
import Curl

/// Emails either the customers or the staff about orders.
actor Mailer: Destination {
    nonisolated let keepsOrder = false
    private let audience: Audience
    private let settings: MailSettings
    private let server: Connections
    private var limit: MailboxLimit

    init(for audience: Audience, settings: MailSettings) {
        self.audience = audience
        self.settings = settings
        server = Connections(to: settings.server)
        limit = MailboxLimit(messagesPerHour: settings.messagesPerAddressPerHour)
    }

    nonisolated var name: String { audience.rawValue }

    nonisolated func wants(_ event: ShopEvent) -> Bool {
        (event.kind == .orderUpdated || News(event, history: [], for: audience) != nil)
            && !event.isWalkIn && (!event.isImported || settings.includesImports)
    }

    func deliver(_ event: ShopEvent, asking client: CupcakeClient) async throws(Undelivered) {
        // The order is read at each attempt, so a message has its present address, and none is sent once it is erased.
        guard let number = event.number, let order = try await client.lookUp(.order(String(number))),
            !order.isErased, !order.isWalkIn, audience == .staff || order.email != nil
        else { return }
        let history = News.needsHistory(event) ? try await client.lookUp(.history(of: order.id)) ?? [] : []
        // If the order no longer waits, a later event tells how the wait ended.
        guard let news = News(event, history: history, for: audience),
            news != .awaitingPayment || order.isAwaitingPayment,
            let shop = try await client.lookUp(.shop)
        else { return }

        let time = event.at ?? .now
        let letter: Letter =
            switch audience {
            case .customers: .toCustomer(news, of: order, after: event, shop: shop, link: settings.link(to: order))
            case .staff: .toStaff(news, of: order, after: event)
            }
        let message = MailMessage(
            id: "\(event.id).\(name)", time: time, senderName: shop.name, sender: settings.sender,
            recipient: try recipient(of: event, about: order, at: time), letter: letter)
        guard let failure = await send(message) else { return }
        // If the staff's address does not exist, the settings are wrong, and somebody must hear of it.
        let refusal = audience == .customers ? failure.refusal : nil
        if refusal?.saysRecipientDoesNotExist == true { throw Undelivered(Setback(failure.reason, isDropped: true)) }
        throw Undelivered(
            Setback(failure.reason, giveUpSeconds: settings.giveUpSeconds),
            isRecipientsOwn: refusal?.isAboutRecipient == true)
    }

    func sendSample() async throws(Undelivered) -> String {
        let message = MailMessage(
            id: "test-\(randomKey())", time: .now, senderName: nil, sender: settings.sender,
            recipient: settings.staff ?? settings.sender, letter: .sample)
        if let failure = await send(message) {
            // No customer's address is involved, so the server's own words can be shown.
            throw Undelivered(Setback(failure.refusal.map { "the mail server answered: \($0.line)" } ?? failure.reason))
        }
        return "The mail server accepted a sample for \(message.recipient)."
    }

    private func recipient(of event: ShopEvent, about order: Order, at time: Timestamp) throws(Undelivered)
        -> MailAddress
    {
        if audience == .staff, let staff = settings.staff { return staff }
        guard let address = order.email.flatMap(MailAddress.init) else {
            throw Undelivered(Setback("the order's email address is not one that can be mailed", isDropped: true))
        }
        guard
            !event.isByCustomer
                || limit.admits(
                    messageAt: event.cursor, isRetry: event.isRetry, to: address.mailboxDigest,
                    at: time.secondsSince1970)
        else {
            let reason = "visitors have caused \(limit.messagesPerHour) messages to this address within an hour"
            throw Undelivered(Setback(reason, isDropped: true))
        }
        return address
    }

    /// Returns why the message was not sent, or nil if it was.
    private func send(_ message: MailMessage) async -> (reason: String, refusal: SMTPRefusal?)? {
        let outcome = await server.perform(
            .mail(message.text, from: "\(message.sender)", to: "\(message.recipient)", settings.session))
        guard let error = outcome.error else { return nil }
        return (outcome.refusal?.reason ?? "the exchange with the mail server failed: \(error)", outcome.refusal)
    }
}
