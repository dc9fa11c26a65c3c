import CupcakeCore
import JSON

extension ConsumerEvent {
    enum Name: String {
        case acknowledged, consumerForgotten, putAside, settled, retried, restored
    }

    init?(record: JSON, named name: Name) {
        let consumer = record["consumer"]?.string
        let through = record["through"]?.int.flatMap { $0 >= 0 ? $0 : nil }
        switch name {
        case .acknowledged:
            guard let consumer, let through else { return nil }
            self = .acknowledged(consumer: consumer, through: through)
        case .consumerForgotten:
            guard let consumer else { return nil }
            self = .forgotten(consumer: consumer)
        case .putAside:
            guard let stuck = record["stuck"].flatMap(StuckEvent.init(json:)), stuck.event.cursor > 0 else {
                return nil
            }
            self = .putAside(stuck)
        case .settled:
            guard let consumer, let cursor = record["cursor"]?.int else { return nil }
            self = .settled(consumer: consumer, cursor: cursor)
        case .retried:
            guard let consumer, let time: Timestamp = record.read("retryAt") else { return nil }
            self = .retried(consumer: consumer, cursor: record["cursor"]?.int, at: time)
        case .restored:
            guard let through, let time: Timestamp = record.read("restoredAt") else { return nil }
            self = .restored(through: through, at: time)
        }
    }

    func writeRecord(to writer: inout JSONWriter) {
        switch self {
        case .acknowledged(let consumer, let cursor):
            writer.event(Name.acknowledged)
            writer.member("consumer", consumer)
            writer.member("through", cursor)
        case .forgotten(let consumer):
            writer.event(Name.consumerForgotten)
            writer.member("consumer", consumer)
        case .putAside(let stuck):
            writer.event(Name.putAside)
            writer.object("stuck", stuck.writeMembers)
        case .settled(let consumer, let cursor):
            writer.event(Name.settled)
            writer.member("consumer", consumer)
            writer.member("cursor", cursor)
        case .retried(let consumer, let cursor, let time):
            writer.event(Name.retried)
            writer.member("consumer", consumer)
            writer.member("cursor", cursor)
            writer.member("retryAt", time)
        case .restored(let cursor, let time):
            writer.event(Name.restored)
            writer.member("through", cursor)
            writer.member("restoredAt", time)
        }
    }
}
