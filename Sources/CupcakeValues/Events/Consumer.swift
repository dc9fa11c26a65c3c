import JSON

/// A named reader of the event queue.
public struct Consumer: Equatable, Sendable {
    /// The events that one consumer can have put aside, apart from one that is in order.
    package static let mostStuck = 1000

    /// Where a new consumer starts.
    public enum Start: String, CaseIterable, Sendable {
        /// With the shop's first event.
        case beginning
        /// With the first event after the consumer is created.
        case now
    }

    /// Its name.
    public let name: String
    /// It has acknowledged the events up to this one.
    public let cursor: Int
    /// How many events follow its cursor.
    public let behind: Int
    /// How many events it has put aside, and will get again.
    public let stuck: Int
    /// How many events it has given up, apart from those that it dropped.
    public let givenUp: Int

    package init(name: String, cursor: Int, behind: Int, stuck: Int = 0, givenUp: Int = 0) {
        self.name = name
        self.cursor = cursor
        self.behind = behind
        self.stuck = stuck
        self.givenUp = givenUp
    }
}

extension Consumer {
    package init?(json: JSON) {
        guard let name = json["name"]?.string, let cursor = json["cursor"]?.int, let behind = json["behind"]?.int else {
            return nil
        }
        self.init(
            name: name, cursor: cursor, behind: behind, stuck: json["stuck"]?.int ?? 0,
            givenUp: json["givenUp"]?.int ?? 0)
    }

    package func writeMembers(to writer: inout JSONWriter) {
        writer.member("name", name)
        writer.member("cursor", cursor)
        writer.member("behind", behind)
        writer.member("stuck", stuck)
        writer.member("givenUp", givenUp)
    }
}

extension Consumer.Start: JSONReadable {}
