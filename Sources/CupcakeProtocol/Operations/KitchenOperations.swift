import CupcakeValues
import JSON

package struct ClaimOrder: Operation {
    package static let name = OperationName.kitchenClaim
    package static let permission = Permission.bake
    package static let workload = Workload.change

    package let leaseSeconds: Int
    package let waitSeconds: Int
    package let key: String?

    package init(leaseSeconds: Int?, waitSeconds: Int?, key: String?) {
        self.leaseSeconds = leaseSeconds ?? 900
        self.waitSeconds = waitSeconds ?? 0
        self.key = key
    }

    package init?(_ reader: inout RequestReader) {
        self.init(
            leaseSeconds: reader.fields.number("leaseSeconds", in: 1...86400),
            waitSeconds: reader.fields.number("waitSeconds", in: 0...3600), key: reader.key())
    }

    package func writeArguments(to writer: inout JSONWriter) {
        writer.member("leaseSeconds", leaseSeconds)
        writer.member("waitSeconds", waitSeconds)
        writer.member("key", key)
    }

    package enum Reply: ReplyBody {
        case claimed(Order, lease: String, leaseSeconds: Int)
        case noOrder

        package init?(json: JSON) {
            guard let member = json["order"] else {
                self = .noOrder
                return
            }
            guard let order = Order(json: member), let lease = json["lease"]?.string,
                let seconds = json["leaseSeconds"]?.int
            else { return nil }
            self = .claimed(order, lease: lease, leaseSeconds: seconds)
        }

        package func writeMembers(to writer: inout JSONWriter) {
            switch self {
            case .claimed(let order, let lease, let seconds):
                writer.object("order", order.writeMembers)
                writer.member("lease", lease)
                writer.member("leaseSeconds", seconds)
            case .noOrder:
                writer.member("order", orNull: String?.none)
                writer.member("lease", orNull: String?.none)
            }
        }
    }
}

package typealias ExtendLease = LeaseOperation<Extending>
package typealias ReleaseLease = LeaseOperation<Releasing>
package typealias FinishLease = LeaseOperation<Finishing>

package enum Extending: OperationVariant { package static let name = OperationName.kitchenExtend }
package enum Releasing: OperationVariant { package static let name = OperationName.kitchenRelease }
package enum Finishing: OperationVariant { package static let name = OperationName.kitchenFinish }

/// What a worker does with an order that it has claimed.
package struct LeaseOperation<Variant: OperationVariant>: Operation {
    package typealias Reply = OrderReply

    package static var name: OperationName { Variant.name }
    package static var permission: Permission { .bake }
    package static var workload: Workload { .change }

    package let order: OrderReference
    private let lease: String

    package init(_ order: OrderReference, lease: String) {
        self.order = order
        self.lease = lease
    }

    package init?(_ reader: inout RequestReader) {
        let order: OrderReference? = reader.fields.required("order")
        let lease: String? = reader.fields.required("lease")
        guard let order, let lease else { return nil }
        self.init(order, lease: lease)
    }

    /// Nil if the lease is not well formed.
    package var token: Token? { Array(lease.utf8).withUnsafeBufferPointer(Token.init(hex:)) }

    package func writeArguments(to writer: inout JSONWriter) {
        writer.member("order", order)
        writer.member("lease", lease)
    }
}
