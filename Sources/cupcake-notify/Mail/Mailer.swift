import CupcakeClient
import Curl
import ProgramSupport
import SystemCalls

/// Emails either the customers or the staff about orders.
actor Mailer: Destination {
    /// Each is a destination of its own, so that a retry for one does not repeat the other's message.
    enum Audience: String, CaseIterable {
        case customers = "email"
        case staff = "email-staff"
    }

    private let audience: Audience
    private let settings: MailSettings
    private let smtp: SMTPClient
    private var limit: MailboxLimit
    /// The event whose message the server keeps refusing, and when it first did.
    private var refused: (eventID: String, since: ContinuousClock.Instant)?

    init(for audience: Audience, settings: MailSettings) {
        self.audience = audience
        self.settings = settings
        smtp = SMTPClient(for: settings.server, login: settings.login, requiresTLS: settings.requiresTLS)
        limit = MailboxLimit(messagesPerHour: settings.messagesPerAddressPerHour)
    }

    nonisolated var name: String { audience.rawValue }

    nonisolated func wants(_ event: ShopEvent) -> Bool {
        guard let occasion = Wording.Occasion(event), !event.isImported || settings.includesImports else {
            return false
        }
        return audience == .customers || occasion == .placed
    }

    func deliver(_ event: ShopEvent, asking client: CupcakeClient) async throws(DeliveryFailure) {
        guard let occasion = Wording.Occasion(event), let number = event.number else { return }
        // The order is read at each attempt, so nothing is sent about one that was erased in the meantime.
        let reply = try await client.lookUp(.order(String(number)))
        guard let order = try? reply.value else { return skip(number, because: "the daemon does not have it") }
        let unixTime = event.at?.secondsSince1970 ?? System.unixTime
        guard !order.isErased, let recipient = recipient(for: order, at: unixTime) else { return }

        guard let shop = try? await client.send(.shop) else {
            throw DeliveryFailure(reason: "cannot ask the daemon for the shop's details")
        }
        let wording: Wording =
            switch audience {
            case .customers: .forCustomer(occasion, of: order, shop: shop, link: settings.link(to: order))
            case .staff: .forStaff(of: order)
            }
        let message = MailMessage(
            id: "\(event.id).\(name)", unixTime: unixTime, senderName: shop.name, sender: settings.sender,
            recipient: recipient, wording: wording)
        do {
            try await send(message)
            limit.countMessage(to: recipient, at: unixTime)
        } catch {
            guard isHopeless(error, for: event) else { throw DeliveryFailure(reason: error.reason) }
            skip(number, because: error.reason)
        }
    }

    func sendSample() async throws(DeliveryFailure) -> String {
        let message = MailMessage(
            id: "test-\(randomKey())", unixTime: System.unixTime, senderName: nil, sender: settings.sender,
            recipient: settings.staff ?? settings.sender, wording: .sample)
        do { try await send(message) } catch { throw DeliveryFailure(reason: error.reason) }
        return "The mail server accepted a sample for \(message.recipient)."
    }

    /// Returns nil if there is nobody to write to.
    private func recipient(for order: Order, at unixTime: Int) -> MailAddress? {
        guard audience == .customers else { return settings.staff }
        guard let email = order.email else { return nil }
        guard let address = MailAddress(email) else {
            skip(order.number, because: "its address cannot be used")
            return nil
        }
        guard limit.allowsMessage(to: address, at: unixTime) else {
            skip(order.number, because: "its address has had \(limit.messagesPerHour) messages in an hour")
            return nil
        }
        return address
    }

    private func send(_ message: MailMessage) async throws(SMTPClient.Failure) {
        try await smtp.send(message.text, from: message.sender.description, to: message.recipient.description)
    }

    /// Whether to give a message up, so that it does not hold up those behind it.
    private func isHopeless(_ failure: SMTPClient.Failure, for event: ShopEvent) -> Bool {
        switch failure.culprit {
        case .server:
            return false
        case .address:
            return true
        case .unknown:
            let since = refused.flatMap { $0.eventID == event.id ? $0.since : nil } ?? .now
            refused = (event.id, since)
            return since.duration(to: .now) >= .seconds(settings.giveUpSeconds)
        }
    }

    private func skip(_ orderNumber: Int, because reason: String) {
        log("\(name): skipped a message about order \(orderNumber): \(reason)")
    }
}
