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

/// What a worker does with an order that it has claimed.
package protocol LeaseOperation: Operation where Reply == OrderReply {
    var order: OrderReference { get }
    var lease: String { get }

    init(_ order: OrderReference, lease: String)
}

extension LeaseOperation {
    package static var permission: Permission { .bake }
    package static var workload: Workload { .change }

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

package struct ExtendLease: LeaseOperation {
    package static let name = OperationName.kitchenExtend

    package let order: OrderReference
    package let lease: String

    package init(_ order: OrderReference, lease: String) {
        self.order = order
        self.lease = lease
    }
}

package struct ReleaseLease: LeaseOperation {
    package static let name = OperationName.kitchenRelease

    package let order: OrderReference
    package let lease: String

    package init(_ order: OrderReference, lease: String) {
        self.order = order
        self.lease = lease
    }
}

package struct FinishLease: LeaseOperation {
    package static let name = OperationName.kitchenFinish

    package let order: OrderReference
    package let lease: String

    package init(_ order: OrderReference, lease: String) {
        self.order = order
        self.lease = lease
    }
}
