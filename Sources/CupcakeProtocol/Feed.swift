import CupcakeValues
import JSON

extension Topic {
    package static let favoritesPrefix = "favorites/"

    package var name: String {
        switch self {
        case .orders: "orders/"
        case .sandwiches: "sandwiches/"
        case .favorites(let user): "\(Self.favoritesPrefix)\(user)/"
        }
    }

    package init?(name: [UInt8]) {
        let user = String(validating: name.dropFirst(Self.favoritesPrefix.utf8.count).dropLast(), as: UTF8.self) ?? ""
        let candidates: [Topic] = [.orders, .sandwiches] + (Text.isName(user) ? [.favorites(user: user)] : [])
        guard let topic = candidates.first(where: { $0.name.utf8.elementsEqual(name) }) else { return nil }
        self = topic
    }
}

/// A place in one topic's history.
package struct FeedPosition: Equatable, Sendable {
    package enum Verdict {
        /// Nothing new.
        case skip
        case apply
        /// Something was missed, so only a new snapshot will do.
        case resync
    }

    package let epoch: String
    package private(set) var version: Int

    package init(epoch: String, version: Int) {
        self.epoch = epoch
        self.version = version
    }

    package init?(json: JSON) {
        guard let epoch = json["epoch"]?.string, let version = json["version"]?.int else { return nil }
        self.init(epoch: epoch, version: version)
    }

    package func writeMembers(to writer: inout JSONWriter) {
        writer.member("epoch", epoch)
        writer.member("version", version)
    }

    /// What a subscriber at this position must do with a message to stay in sync. On `apply` the position moves on.
    package mutating func advance(to message: FeedMessage) -> Verdict {
        guard message.position.epoch == epoch else { return .resync }
        guard message.position.version > version else { return .skip }
        guard message.change != nil, message.position.version == version + 1 else { return .resync }
        version += 1
        return .apply
    }
}

/// The second frame of a broadcast.
package struct FeedMessage: Equatable, Sendable {
    /// Nil for a heartbeat, and for an event that this version does not know, which a snapshot then covers.
    package let change: Change?
    package let position: FeedPosition

    package init(change: Change?, position: FeedPosition) {
        self.change = change
        self.position = position
    }

    package init?(json: JSON) {
        guard let position = FeedPosition(json: json) else { return nil }
        self.init(change: Change(json: json), position: position)
    }

    package func writeMembers(to writer: inout JSONWriter) {
        if let change { change.writeMembers(to: &writer) } else { writer.member("event", "heartbeat") }
        position.writeMembers(to: &writer)
    }
}

extension Change {
    package init?(json: JSON) {
        if let change = FavoriteChange(json: json) {
            self = .favorite(change)
        } else if let change = SandwichChange(json: json) {
            self = .sandwich(change)
        } else if let number = json["number"]?.int, let status = json["status"].flatMap(OrderStatus.init(json:)),
            let flavor = json["flavor"]?.string, let quantity = json["quantity"]?.int
        {
            let summary = OrderSummary(number: number, status: status, flavor: flavor, quantity: quantity)
            self = .order(summary, isNew: json["event"]?.string == "placed")
        } else {
            return nil
        }
    }

    package func writeMembers(to writer: inout JSONWriter) {
        switch self {
        case .order(let order, let isNew):
            writer.member("event", isNew ? "placed" : "updated")
            order.writeMembers(to: &writer)
        case .favorite(let change): change.writeMembers(to: &writer)
        case .sandwich(let change): change.writeMembers(to: &writer)
        }
    }
}

extension OrderSummary {
    package func writeMembers(to writer: inout JSONWriter) {
        writer.member("number", number)
        writer.member("status", status.rawValue)
        writer.member("flavor", flavor)
        writer.member("quantity", quantity)
    }
}
