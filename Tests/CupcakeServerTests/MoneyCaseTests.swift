import CupcakeCore
import JSON
import Testing

@testable import CupcakeServer
@testable import TestSupport

/// What an owner does, and the figures that are then right. The clock starts on 2 January 2030.
struct MoneyCaseTests {
    private static let settings = """
        "menu":{"currency":"GBP","cakeCents":300,"minQuantity":1,"maxQuantity":200,"flavors":[{"name":"Vanilla"},
          {"name":"Flapjack","cakeCents":250,"taxClass":"zero"},{"name":"Pistachio","cakeCents":400}],
          "quantityDiscounts":[{"from":12,"percent":10},{"from":48,"percent":15}]},
        "tax":{"included":true,"default":"standard","classes":{"standard":[{"name":"VAT","percent":20}],"zero":[]}},
        "orders":{"defaultCountry":"GB"},
        "shop":{"handovers":["pickup","delivery"],"deliveryFeeCents":300,"deliveryTaxClass":"standard",
          "deliveryZones":["BS1","BS2",{"codes":["BS3","BS4"],"feeCents":450}],
          "slots":[{"handover":"pickup","from":"10:00","until":"12:00","minutes":30}]}
        """
    private let january = #","since":"2030-01-01","until":"2030-01-31""#
    private let february = #","since":"2030-02-01","until":"2030-02-28""#
    private let home = Bakery.address + #","zip":"BS1 4ZZ""#
    private let mixed = #"{"flavor":"Vanilla","quantity":5},{"flavor":"Flapjack","quantity":6}"#
    private let rig: Rig

    init() throws { rig = try Rig(settings: Self.settings) }

    private func vanilla(_ quantity: Int) -> String { #"{"flavor":"Vanilla","quantity":\#(quantity)}"# }

    private func reload(replacing old: String, with new: String) throws {
        try #require(Self.settings.contains(old))
        try rig.engine.adopt(Rig.settings(Self.settings.replacing(old, with: new)))
    }

    @Test func aRefundInFebruaryLeavesJanuaryAsItWas() throws {
        rig.pass(days: 28)
        try rig.sell(vanilla(10))
        let filed = try rig.books(january)
        rig.pass(days: 6)
        try rig.order(crediting(#""cents":1200,"refundMethod":"cash""#))
        #expect(try rig.books(january) == filed && filed.taxes.map(\.taxCents) == [500])
        for basis in ["", #","by":"paid""#] {
            let later = try rig.books(february + basis)
            #expect(later.taxes.map(\.taxCents) == [-200] && later.totals.map(\.takenCents) == [-1200])
            #expect(later.days.map { "\($0.day) \($0.revenueCents)" } == ["2030-02-05 -1200"])
        }
    }

    @Test func refundingWhatIsZeroRatedLeavesTheTaxOnTheRest() throws {
        try rig.sell(mixed)
        let order = try rig.order(crediting(#""items":[{"index":1,"quantity":6}],"refundMethod":"cash""#))
        #expect([order.totalCents, order.creditedCents, order.paidCents, order.balanceCents] == [3000, 1500, 1500, 0])
        let report = try rig.books()
        #expect(report.taxes.map(\.taxCents) == [250] && report.flavors.map(\.flavor) == ["Vanilla"])
    }

    @Test(arguments: [#""cents":2100"#, #""items":[{"index":0,"quantity":6}],"delivery":true"#])
    func aDeliveryThatIsRefundedInFullLeavesNothingOwedOrTaken(credit: String) throws {
        #expect(try rig.sell(vanilla(6), home).totalCents == 2100)
        #expect(try rig.order(crediting(credit + #","refundMethod":"cash""#)).balanceCents == 0)
        #expect(try rig.books() == Report())
    }

    @Test func aRefundWithAddedTaxesComesOffExactly() throws {
        let rig = try Rig(
            settings: """
                "menu":{"cakeCents":399},"shop":{"handovers":["pickup"]},
                "tax":{"default":"all","classes":{"all":[{"name":"State","percent":6.25},{"name":"City","percent":2.5}]}}
                """)
        #expect(try rig.sell(#"{"type":0,"quantity":10}"#).totalCents == 4339)
        let order = try rig.order(crediting(#""cents":120,"refundMethod":"cash""#))
        #expect(order.balanceCents == 0 && order.paidCents == 4219)
        #expect(order.rates.figures == ["2.5: 3880 + 97", "6.25: 3880 + 242"])
        #expect(order.rates.map(\.grossCents).sum == 4219)
    }

    @Test(arguments: [(#"{"cents":500}"#, 11740), (#"{"percent":10}"#, 11016), (#"{"cents":99999}"#, 0)])
    func aDiscountByStaffComesOffWhatIsLeft(discount: String, total: Int) throws {
        let order = try rig.order(placing(items: vanilla(48)))
        #expect(order.totalCents == 12240)
        #expect(try rig.order(amending(order, #""discount":\#(discount)"#)).totalCents == total)
        #expect(try rig.order(placing(items: vanilla(48), #","discount":\#(discount)"#)).totalCents == total)
    }

    @Test func customItemsNeitherEarnNorGetADiscountForQuantity() throws {
        let custom = #"{"name":"Tier","quantity":1,"unitCents":12000},{"name":"Case","quantity":48,"unitCents":10}"#
        #expect(try rig.order(placing(items: custom)).totals.discountCents == 0)
        #expect(try rig.order(placing(items: custom + "," + vanilla(12))).items.map(\.discountCents) == [0, 0, 360])
    }

    @Test func aPartOfADepositIsKeptAndTaken() throws {
        try rig.order(placing(items: vanilla(20)))
        try rig.order(paying(3000))
        #expect(try rig.order(updating(to: .cancelled, options: #","keepCents":1000"#)).balanceCents == -2000)
        #expect(try rig.order(paying(-2000)).balanceCents == 0)
        for basis in BookBasis.allCases {
            let total = try #require(rig.books(#","by":"\#(basis)""#).totals.first)
            #expect([total.takenCents, total.revenueCents, total.taxCents, total.cakes] == [1000, 1000, 167, 0])
        }
    }

    @Test func cashThatWasReallyCardIsAVoidAndANewPayment() throws {
        try rig.sell(vanilla(6))
        let order = try rig.order(voiding(0, options: #","method":"Card""#))
        #expect(order.costCents == 1800 && order.balanceCents == 0)
        #expect(order.payments.map { "\($0.cents) \($0.method)" } == ["1800 cash", "-1800 cash", "1800 card"])
        #expect(
            order.payments.map(\.isVoided) == [true, false, false] && order.payments.map(\.voids) == [nil, 0, nil])
        #expect(try rig.books().payments.map { "\($0.cents) \($0.method)" } == ["1800 card"])
    }

    @Test(
        arguments: [("BS14ZZ", 2100), ("BS1 6AA", 2100), ("BS2 0AA", 2300), ("BS3 1AA", 2250)],
        [Peer.tester, .anonymous])
    func theFeeStaysWithinItsZone(move: (zip: String, total: Int), peer: Peer) throws {
        let order = try rig.order(placing(items: vanilla(6), home))
        try reload(replacing: #""deliveryFeeCents":300"#, with: #""deliveryFeeCents":500"#)
        #expect(try rig.order(amending(order, #""zip":"\#(move.zip)""#), as: peer).totalCents == move.total)
    }

    @Test func codesThatShareAFeeAreOneZone() throws {
        let order = try rig.order(placing(items: vanilla(6), Bakery.address + #","zip":"BS3 1AA""#))
        try reload(replacing: "450", with: "900")
        #expect(try rig.order(amending(order, #""zip":"BS4 1AA""#)).totalCents == 2250)
    }

    @Test func aCustomerWhoChangesTheSlotKeepsThePrice() throws {
        let order = try rig.order(placing(items: vanilla(6), #","slot":"10:00""#))
        try reload(replacing: #""cakeCents":300"#, with: #""cakeCents":380"#)
        let moved = try rig.order(amending(order, #""slot":"11:00""#), as: .anonymous)
        #expect(moved.totalCents == 1800)
        #expect(try rig.order(amending(moved, #""quantity":7"#), as: .anonymous).totalCents == 2100)
    }

    @Test(arguments: [(19, 5130), (12, 3240), (11, 3300), (48, 12240)], [Peer.tester, .anonymous])
    func aWithdrawnDiscountStaysWhileTheQuantityReachesIt(change: (quantity: Int, total: Int), peer: Peer) throws {
        let order = try rig.order(placing(items: vanilla(20)))
        #expect(order.totalCents == 5400)
        try reload(replacing: #"{"from":12,"percent":10},"#, with: "")
        #expect(try rig.order(amending(order, #""quantity":\#(change.quantity)"#), as: peer).totalCents == change.total)
    }

    @Test func aCustomerMayHaveLessOfWhatIsSoldOutButNoMore() throws {
        let order = try rig.order(placing(items: #"{"flavor":"Pistachio","quantity":6}"#))
        _ = try rig.ask(#"{"op":"menu.soldOut","flavor":"Pistachio","soldOut":true}"#)
        #expect(try rig.ask(amending(order, #""quantity":7"#), as: .anonymous).faults == ["type:sold_out"])
        #expect(try rig.order(amending(order, #""quantity":4"#), as: .anonymous).totalCents == 1600)
    }

    @Test func nothingIsPricedInAnotherCurrency() throws {
        let order = try rig.order(placing(items: vanilla(6)))
        try reload(replacing: "GBP", with: "JPY")
        #expect(try rig.ask(amending(order, String(home.dropFirst()))).faults == ["handover:disagreement"])
        #expect(try rig.order(amending(order, #""slot":"11:00""#), as: .anonymous).totalCents == 1800)
    }

    @Test func theReportHasTheNetOfEachRate() throws {
        try rig.sell(mixed)
        let report = try rig.books()
        #expect(
            report.taxes.map { [$0.netCents, $0.taxCents] } == [[1250, 250]]
                && report.days.map(\.untaxedCents) == [1500])
        #expect(report.totals.flatMap(\.rates).figures == ["20: 1250 + 250", "0: 1500 + 0"])
    }

    @Test func aDaysTakingsAreTheMoneyTaken() throws {
        try rig.order(placing(items: vanilla(100)))
        rig.pass(days: 3)
        try rig.order(paying(25500))
        try rig.order(placing(items: vanilla(6)))
        let total = try #require(rig.books(#","since":"2030-01-05""#).totals.first)
        #expect([total.takenCents, total.revenueCents, total.owedToShopCents] == [25500, 1800, 1800])
    }
}
