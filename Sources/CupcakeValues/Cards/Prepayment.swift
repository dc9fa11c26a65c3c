import JSON

/// The setting `shop.prepay`: how much of an order its customer must pay before it is confirmed.
package struct PrepayRule: Equatable, Sendable {
    package var percent = 100
    /// Smaller orders need no prepayment.
    package var fromCents = 0
    package var holdMinutes = 30

    package init() {}

    package init(json: JSON) {
        percent = json["percent"]?.int ?? percent
        fromCents = json["fromCents"]?.int ?? fromCents
        holdMinutes = json["holdMinutes"]?.int ?? holdMinutes
    }

    package func writeMembers(to writer: inout JSONWriter) {
        writer.member("percent", percent)
        writer.member("fromCents", fromCents)
        writer.member("holdMinutes", holdMinutes)
    }
}

/// What must be paid for one order to be confirmed, and how long the order is held for that.
package struct Prepayment: Equatable, Sendable {
    package var cents: Int
    package let until: Timestamp

    package init(cents: Int, until: Timestamp) {
        self.cents = cents
        self.until = until
    }

    /// Reads the members of a quote, an order or a record.
    package init?(in json: JSON) {
        guard let cents = json.cents("prepayCents"), let until: Timestamp = json.read("payBy") else { return nil }
        self.init(cents: cents, until: until)
    }

    package func writeMembers(to writer: inout JSONWriter) {
        writer.member("prepayCents", cents)
        writer.member("payBy", until)
    }
}
