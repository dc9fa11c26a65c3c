/// All that one event did to the shop. `Shop.apply` works it out, and the feed, the store and a rollback act on it.
package struct Effect: Sendable {
    enum Undo: Sendable {
        case orders(OrderBook.Undo, Kitchen.Undo?)
        case stock(Stock.Undo)
        case favorites(FavoriteLists.Undo?, Consumers?)
        case sandwiches(SandwichBoard)
        case consumers(Consumers)
        indirect case settings(SettingsRevision, Images)
        indirect case staff(Staff)
        indirect case cardService(Cards.Service)
        /// For an event on an order that awaits payment, or has a transfer pending.
        indirect case cardWork(number: Int, Cards.Unfinished?, Undo)
        /// For an event that began, paid or finished a walk-in.
        indirect case walkIn(UnfinishedWalkIn?, Undo)
    }

    var undo: Undo
    /// What subscribers are to be told.
    package var broadcast: Broadcast?
    /// Whether consumers are told of it.
    package var isInEventQueue = false
    /// The order that it placed or changed.
    package var order: OrderEffect?
    /// The erasure of a list, which is then still to be removed from the disk.
    package var listErasure: ListErasure?
    package var settings: SettingsEffect?
}

/// What the store must know to find a record of the settings again.
package indirect enum SettingsEffect: Sendable {
    case changed
    case imageAdded(id: String)
    case imageDropped(id: String)
}

/// An order's progress after an event.
package struct OrderEffect: Sendable {
    package let number: Int
    package let progress: OrderProgress
    /// Whether this is the event that placed it.
    package let isNew: Bool
    /// Nil unless the event is an amendment, or is about money.
    package let change: ChangeSummary?
    /// Nil if the event placed the order, or made no entry in the books.
    package let bookChange: BookChange?
    /// Whether this event erased it. Its details are then still to be removed from the disk.
    package let isErasure: Bool
}

/// What memory keeps of an amendment or a record about money, so that earlier revisions need not be read.
package struct ChangeSummary: BitwiseCopyable, Sendable {
    private let keyOrAbsent: Token
    package let isAmendment: Bool
    package let changesEmail: Bool
    /// A checkpoint saves a summary as its bytes, so none of them may be left unset.
    private let padding: UInt16 = 0

    /// Nil for any other event.
    package init?(of event: OrderEvent) {
        switch event {
        case .amended(let amendment):
            (keyOrAbsent, isAmendment, changesEmail) = (
                amendment.key ?? .absent, true, amendment.changed.contains(.email)
            )
        case .paid, .voided, .credited, .card:
            (keyOrAbsent, isAmendment, changesEmail) = (.absent, false, false)
        default:
            return nil
        }
    }

    /// The hash of an amendment's key.
    package var key: Token? { keyOrAbsent == .absent ? nil : keyOrAbsent }
}

/// A change, and the version that it gave its topic.
package struct Broadcast: Sendable {
    package let change: Change
    package let version: Int
}
