import CupcakeCore
import Testing

@testable import CupcakeServer

/// What a customer is shown of an order, by each way of asking for it.
struct OrderLinkTests {
    private static let day = 86400
    private static let place = placing(key: "a key that is long enough", name: "Odile", #","allergies":"sesame""#)

    private let rig: Rig
    private let order: Order
    private let amend: String

    init() throws {
        rig = try Rig()
        order = try rig.order(Self.place, as: .anonymous)
        amend = amending(order, #""note":"side door""#, options: #","key":"k""#)
        try rig.order(amend, as: .anonymous)
        try rig.order(paying(100, options: #","reference":"slip 4471""#))
    }

    private func shown() throws -> [String] {
        let get = #"{"op":"order.get","order":"\#(order.id)"}"#
        let requests = [get, #"{"op":"order.get","key":"a key that is long enough"}"#, Self.place, amend]
        let replies =
            try requests.map { try rig.ask($0, as: .anonymous) }
            + [rig.ask(get.replacing("{", with: #"{"onBehalfOf":"visitor","#))]
        #expect(replies.allSatisfy { $0.order?.paidCents == 100 })
        return replies.map(\.text)
    }

    private func hasDetails(_ text: String) -> Bool { ["Odile", "sesame", "side door"].contains(where: text.contains) }

    @Test func aPaymentsReferenceIsOnlyForStaff() throws {
        #expect(try shown().allSatisfy { !$0.contains("4471") && hasDetails($0) })
        #expect(try rig.order(#"{"op":"order.get","order":1}"#).payments.map(\.reference) == ["slip 4471"])
    }

    @Test(arguments: [OrderStatus.delivered, .cancelled])
    func theDetailsGoThirtyDaysAfterTheOrderIsClosed(status: OrderStatus) throws {
        rig.wait(seconds: 45 * Self.day)
        #expect(try shown().allSatisfy(hasDetails), "an open order keeps them")
        try rig.order(updating(to: status, options: override))
        rig.wait(seconds: 30 * Self.day - 1)
        #expect(try shown().allSatisfy(hasDetails))

        rig.wait(seconds: 1)
        #expect(try !shown().contains(where: hasDetails))
        let cancel = try rig.ask(#"{"op":"order.update","order":"\#(order.id)","status":"cancelled"}"#, as: .anonymous)
        #expect(!hasDetails(cancel.text) && (cancel.code == "ok") == (status == .cancelled))
        #expect(try rig.order(#"{"op":"order.get","order":1}"#).allergies == "sesame")
    }

    @Test func aLaterRefundDoesNotBringThemBack() throws {
        try rig.order(updating(to: .delivered, options: override))
        rig.wait(seconds: 30 * Self.day)
        try rig.order(paying(-100))
        #expect(try rig.order(#"{"op":"order.get","order":"\#(order.id)"}"#, as: .anonymous).name == "")
    }
}
