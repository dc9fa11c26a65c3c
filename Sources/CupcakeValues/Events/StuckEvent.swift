import JSON

/// An event that a consumer could not deal with, and has put aside.
public struct StuckEvent: Equatable, Sendable {
    /// The consumer's name.
    public let consumer: String
    /// The event.
    public package(set) var event: ShopEvent
    /// Why the latest attempt failed.
    public package(set) var reason = ""
    /// When the first attempt failed, or when staff last sent it again after it was given up.
    public package(set) var since: Timestamp
    /// When the consumer gets it again. Nil once it is given up.
    public package(set) var retryAt: Timestamp?
    /// Whether the consumer gets no later event until this one is acknowledged.
    public package(set) var isInOrder = false
    /// Whether it was given up for a reason that is no fault of the shop's, so that it needs nobody's attention.
    public package(set) var isDropped = false

    /// Whether it comes again only if staff ask for that.
    public var isGivenUp: Bool { retryAt == nil }

    package init(_ event: ShopEvent, consumer: String, since: Timestamp) {
        self.consumer = consumer
        self.event = event
        self.since = since
    }
}

/// The journal stores this form too, so a member's meaning never changes.
extension StuckEvent {
    package init?(json: JSON) {
        guard let consumer = json["consumer"]?.string, let event = json["event"].flatMap(ShopEvent.init(json:)),
            let since: Timestamp = json.read("since")
        else { return nil }
        self.init(event, consumer: consumer, since: since)
        reason = json["reason"]?.string ?? ""
        retryAt = json.read("retryAt")
        isInOrder = json["inOrder"]?.bool ?? false
        isDropped = json["dropped"]?.bool ?? false
    }

    package func writeMembers(to writer: inout JSONWriter) {
        writer.member("consumer", consumer)
        writer.object("event", event.writeMembers)
        writer.member("reason", reason)
        writer.member("since", since)
        writer.member("retryAt", orNull: retryAt?.description)
        writer.member("inOrder", isInOrder ? true : nil)
        writer.member("dropped", isDropped ? true : nil)
    }
}
