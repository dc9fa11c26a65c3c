import CupcakeCore
import CupcakeProtocol

/// Who is admitted to a feed's socket, and so what it may carry. Any subscriber can hear all that its socket carries.
struct FeedAudience {
    enum Kind {
        /// Whoever has an owner's rights: every topic.
        case staff
        /// Callers on tcp without keys: the sandwiches, and the one list that they all share.
        case anonymous
        /// Customers with keys: the sandwiches, and a private topic for each one's list.
        case customers
        /// Keys of the kitchen and the counter: the same, and the orders.
        case tills

        /// What the authenticator knows the socket by.
        var domain: String { "cupcaked-\(self)" }
    }

    let kind: Kind
    /// Only a client that is on the list gets one, so there are never more than there are clients.
    private(set) var privateTopics: [String: PrivateTopic] = [:]
    private var ownersByTopicName: [[UInt8]: String] = [:]

    init(_ kind: Kind) { self.kind = kind }

    /// Whether the topic is published under its own name, for all to read.
    func mayRead(_ topic: Topic) -> Bool {
        kind == .staff || topic == .sandwiches || kind == .tills && topic == .orders
            || kind == .anonymous && topic == .favorites(user: Caller.sharedUser)
    }

    /// The topic that this socket carries under a name, if any.
    func topic(named name: [UInt8]) -> Topic? {
        if let user = ownersByTopicName[name] { return .favorites(user: user) }
        return Topic(name: name).flatMap { mayRead($0) ? $0 : nil }
    }

    /// Nil unless this socket has private topics.
    mutating func grantPrivateTopic(to user: String) -> PrivateTopic? {
        guard kind == .customers || kind == .tills else { return nil }
        let topic = privateTopics[user] ?? PrivateTopic()
        privateTopics[user] = topic
        ownersByTopicName[Array(topic.name.utf8)] = user
        return topic
    }

    /// The user's next topic has another name and another key.
    mutating func withdrawPrivateTopic(from user: String) {
        guard let topic = privateTopics.removeValue(forKey: user) else { return }
        ownersByTopicName[Array(topic.name.utf8)] = nil
    }
}
