import CupcakeCore
import JSON

extension KitchenEvent {
    enum Name: String {
        case claimed, leaseEnded
    }

    init?(record: JSON, named name: Name) {
        guard let number = record.orderNumber else { return nil }
        switch name {
        case .claimed:
            guard let lease: Token = record.read("lease"),
                let seconds = record["seconds"]?.int.flatMap(UInt32.init(exactly:))
            else { return nil }
            self = .claimed(Claim(number: number, lease: lease, seconds: Int(seconds), key: record.read("key")))
        case .leaseEnded:
            guard let end: LeaseEnd = record.read("how") else { return nil }
            self = .leaseEnded(number: number, end)
        }
    }

    func writeRecord(to writer: inout JSONWriter) {
        switch self {
        case .claimed(let claim):
            writer.event(Name.claimed)
            writer.member("number", claim.number)
            writer.member("lease", claim.lease)
            writer.member("seconds", claim.seconds)
            writer.member("key", claim.key)
        case .leaseEnded(let number, let end):
            writer.event(Name.leaseEnded)
            writer.member("number", number)
            writer.member("how", end.rawValue)
        }
    }
}

extension LeaseEnd: JSONReadable {}
