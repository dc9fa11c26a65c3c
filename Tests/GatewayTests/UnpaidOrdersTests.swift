import Posix
import Testing

@testable import cupcake_web

struct UnpaidOrdersTests {
    private let unpaid = UnpaidOrders(limit: 2)
    private let start = ContinuousClock.now
    private let visitor: ClientAddress

    init() throws { visitor = try #require(ClientAddress("192.0.2.1")) }

    private func place(_ id: String?, afterHours hours: Int) -> Bool {
        let now = start + .seconds(hours * 3600)
        guard unpaid.reserve(for: visitor, at: now) else { return false }
        unpaid.settleReservation(for: visitor, orderID: id, at: now)
        return true
    }

    @Test func anOrderCountsFor24Hours() {
        let outcomes = [("a", 0), ("b", 10), ("c", 23), ("d", 24), ("e", 33), ("f", 34)].map {
            place($0, afterHours: $1)
        }
        #expect(outcomes == [true, true, false, true, false, true])
        #expect(unpaid.secondsUntilRoom(for: visitor, at: start + .seconds(47 * 3600)) == 3601)
    }

    @Test func refusalsAndRetriesDoNotCount() {
        #expect(
            [nil, "a", "a", nil, "b", "c"].map { place($0, afterHours: 0) } == [true, true, true, true, true, false])
    }

    @Test func ordersOnTheirWayCountAgainstTheirOwnAddress() throws {
        #expect((1...3).map { _ in unpaid.reserve(for: visitor, at: start) } == [true, true, false])
        #expect(unpaid.reserve(for: try #require(ClientAddress("192.0.2.2")), at: start))
    }
}
