import CupcakeCore
import CupcakeProtocol
import JSON
import Testing

@testable import CupcakeServer
@testable import TestSupport

/// The daemon's side of cards, with the test in the gateway's place. An order costs 36.00, and half must be prepaid.
final class CardTests {
    private static let settings = #""shop":{"prepay":{"percent":50,"fromCents":1000,"holdMinutes":30}}"#
    private static let terms = #"{"live":true,"leastCents":{"USD":50},"mostCents":99999999}"#

    private let disk = SimulatedDisk()
    private var rig: Rig

    init() throws {
        rig = try Rig(disk, settings: Self.settings)
        try sweep()
    }

    // MARK: Holds

    @Test func onlyACustomersOrderOfThatSizeWaitsAndItIsNotBaked() throws {
        let order = try place()
        #expect(order.isAwaitingPayment && order.status == .accepted && order.quote.prepayment?.cents == 1800)
        #expect(try rig.ask(#"{"op":"kitchen.claim"}"#).order == nil)
        #expect(try rig.ask(#"{"op":"order.update","order":1,"status":"preparing"}"#).code == "conflict")
        #expect(try rig.ask(placing()).order?.isAwaitingPayment == false)
        #expect(try place(quantity: 3).isAwaitingPayment == false)

        #expect(try pay(1799, by: "cash").isAwaitingPayment)
        #expect(try !pay(1, by: "cash").isAwaitingPayment)
        #expect(try history().map(\.confirmsOrder) == [false, false, true])
        #expect(try rig.ask(#"{"op":"kitchen.claim"}"#).order?.number == 1)
    }

    @Test func aConfirmedOrderDoesNotWaitAgainWhenItsPaymentIsVoided() throws {
        try place()
        try pay(1800, by: "cash")
        #expect(try rig.ask(#"{"op":"order.void","order":1,"payment":0}"#).order?.isAwaitingPayment == false)
        try pass(minutes: 31)
        #expect(try order().status == .accepted)
    }

    @Test func aHoldEndsOnlyOnceItsPageHasExpired() throws {
        try place()
        let page = try openPage()
        try pass(minutes: 29)
        #expect(try work().transfers.allSatisfy { !$0.transfer.isWithdrawn })
        rig.wait(seconds: 0, step: 60)
        #expect(try work().transfers.map(\.transfer.isWithdrawn) == [true])
        #expect(try order().isAwaitingPayment && checkout().code == "conflict")
        try record(page.failing())
        #expect(try work(#","problem":"down""#).transfers.isEmpty && order().isAwaitingPayment)
        try work()
        #expect(try order().status == .cancelled && order().isHoldEnded && history().last?.isHoldEnded == true)
    }

    @Test func noHoldEndsAfterAStartUntilStripeHasBeenSwept() throws {
        try place()
        rig.wait(seconds: 3600)
        rig = try Rig(disk, settings: Self.settings, now: rig.engine.now)
        try work()
        #expect(try order().isAwaitingPayment)
        try sweep()
        #expect(try order().isHoldEnded)
    }

    @Test(arguments: [true, false]) func aHoldInDoubtIsLeftToStaff(isPartPaid: Bool) throws {
        try place()
        if isPartPaid { try pay(100, by: "cash") } else { try record(started().failing("Stripe refused")) }
        try pass(minutes: 31)
        #expect(try order().isAwaitingPayment)
        #expect(rig.engine.status.problems.contains { $0.contains("the time to pay is up on order 1") })
    }

    @Test func withNoGatewayNoOrderWaitsAndNoneIsCancelled() throws {
        try place()
        rig.wait(seconds: 3600)
        rig.settle()
        #expect(try !place().isAwaitingPayment && order().isAwaitingPayment)
        #expect(rig.engine.status.problems.contains { $0.hasPrefix("shop.prepay is set but no gateway") })
    }

    @Test func aCustomersAmendmentFacesTheRuleAndNeverLengthensTheHold() throws {
        let small = try place(quantity: 3)
        let grown = try #require(amend(small, #""quantity":12"#).order)
        #expect(grown.quote.prepayment?.cents == 1800)
        try pass(minutes: 10)
        let larger = try #require(amend(grown, #""quantity":20"#).order)
        #expect(
            larger.quote.prepayment?.cents == 3000 && larger.quote.prepayment?.until == grown.quote.prepayment?.until)
        let shrunk = try #require(amend(larger, #""quantity":3"#).order)
        #expect(try !shrunk.isAwaitingPayment && history().last?.confirmsOrder == true)
        #expect(try amend(shrunk, #""quantity":12"#).order?.isAwaitingPayment == true && order().isAwaitingPayment)
    }

    @Test func aPaidOrderMayBeChangedOnlyWhereItsTotalStays() throws {
        try place()
        try record(paid(openPage()))
        #expect(try order().isTotalFixed && amend(order(), #""quantity":13"#).code == "forbidden")
        let changed = try amend(order(), #""allergies":"nuts""#).order
        #expect(changed?.allergies == "nuts" && changed?.isAwaitingPayment == false)
    }

    // MARK: Payments

    @Test(arguments: [
        #""op":"order.amend","revision":1,"changes":{"note":"x"}"#, #""op":"order.update","status":"cancelled""#,
        #""op":"order.pay","cents":3600,"method":"cash""#,
    ])
    func aChangeWithdrawsThePageButMoneyThatWasTakenIsRecordedOnce(change: String) throws {
        try place()
        let page = try openPage()
        let before = try #require(rig.ask("{\(change),\"order\":1}").order)
        #expect(try work().transfers.map(\.transfer.isWithdrawn) == [true])
        for finding in [page.failing(), paid(page), paid(page), page, page.failing()] { try record(finding) }
        #expect(try order().paidCents == before.paidCents + 1800 && order().balanceCents == before.balanceCents - 1800)
        #expect(try rig.ask(#"{"op":"order.void","order":1,"payment":\#(before.payments.count)}"#).code == "conflict")
        #expect(rig.engine.shop.cards.unfinished.isEmpty)
    }

    @Test func aPaymentInAnotherCurrencyIsNotCountedButIsReported() throws {
        try place()
        let page = try openPage()
        var other = CardTransfer(
            id: page.id, kind: .payment, cents: 1800, currency: "EUR", isLive: true, since: page.since)
        other.stripeID = page.stripeID
        try record(paid(other))
        #expect(try order().paidCents == 0)
        #expect(rig.engine.status.problems.contains { $0.hasPrefix("€18.00 of Stripe's payment") })
    }

    @Test func anotherShopsPaymentIsPassedOver() throws {
        try place()
        var other = try paid(started())
        (other.id, other.stripeID) = ("theirs", "cs_theirs")
        try record(other, origin: #"{"number":1,"shop":"theirs","tag":"theirs"}"#)
        #expect(try order().paidCents == 0 && rig.engine.status.problems.isEmpty)
    }

    @Test func aTestKeyNeverReplacesALiveOne() throws {
        let terms = Self.terms.replacing("true", with: "false")
        #expect(try rig.ask(#"{"op":"cards.work","gateway":"other","terms":\#(terms)}"#).code == "conflict")
    }

    // MARK: Refunds

    @Test func aRefundSpansPaymentsAndCannotBeMadeTwiceWhileItIsPending() throws {
        try place()
        for _ in 1...2 { try record(paid(openPage())) }
        let refund = #"{"op":"order.refund","order":1,"cents":2000,"method":"stripe","key":"k"}"#
        #expect(try rig.ask(refund).order?.pendingRefundCents == 2000 && rig.ask(refund)["duplicate"]?.bool == true)
        #expect(try rig.ask(refund.replacing("2000", with: "20")).code == "conflict")
        #expect(try rig.ask(#"{"op":"order.refund","order":1,"cents":1601,"method":"cash"}"#).code == "invalid")
        #expect(try order().paidCents == 3600)

        let refunds = try work().transfers.map { sent($0.transfer) }
        #expect(refunds.map(\.cents) == [1800, 200] && Set(refunds.map(\.paymentID)).count == 2)
        var accepted = refunds[0]
        accepted.state = .pending
        for refund in [accepted] + refunds { try record(refund) }
        #expect(try order().paidCents == 1600)
        // It fails days later, and then an older finding arrives.
        for finding in [refunds[1].failing("lost card"), refunds[1]] { try record(finding) }
        #expect(try order().paidCents == 1800 && order().cardRefundableCents == 1800)
        let entries = try rig.ask(#"{"op":"report.entries"}"#)["entries"]?.all(BookEntry.init(json:))
        #expect(entries?.map(\.kind) == [.placed, .paid, .paid, .card, .refunded, .refunded, .card])
        #expect(entries?.last?.reason == "A refund of $2.00 to the card has failed: lost card")
    }

    @Test func aCreditSendsBackOnlyWhatIsNotOnItsWay() throws {
        try place()
        try record(paid(openPage(all: true)))
        _ = try rig.ask(#"{"op":"order.update","order":1,"status":"delivered","override":true}"#)
        let credit = #"{"op":"order.credit","order":1,"cents":500,"refundMethod":"stripe"}"#
        #expect(try [rig.ask(credit), rig.ask(credit)].map(\.order?.pendingRefundCents) == [500, 1000])
        for (_, refund) in try work().transfers { try record(sent(refund)) }
        #expect(try order().balanceCents == 0 && order().paidCents == 2600)
    }

    @Test func aRefundFoundAtStripeStopsOneThatIsStillToBeSent() throws {
        try place()
        try record(paid(openPage(all: true)))
        _ = try rig.ask(#"{"op":"order.refund","order":1,"cents":500,"method":"stripe"}"#)
        let asked = try #require(work().transfers.first?.transfer)
        var theirs = sent(asked)
        (theirs.id, theirs.stripeID) = ("re_theirs", "re_theirs")
        #expect(try record(theirs, origin: ownOrigin)["unsent"]?.array?.isEmpty == true)
        #expect(try order().paidCents == 3100 && order().pendingRefundCents == 0)
        // Another gateway had sent it already.
        try record(sent(asked))
        #expect(try order().paidCents == 2600)
    }

    @Test func aPaymentThatStaffRecordedAsStripeIsOnlyARecord() throws {
        _ = try rig.ask(placing())
        let refund = #"{"op":"order.refund","order":1,"cents":100,"method":"stripe"}"#
        try pay(100, by: "cash")
        #expect(try rig.ask(refund).faults == ["cents:out_of_range"])
        try pay(100, by: "stripe")
        #expect(try rig.ask(refund).order?.paidCents == 100 && work().transfers.isEmpty)
    }

    // MARK: Storage

    @Test func whatIsUnfinishedComesBackFromACheckpointAndFromTheJournal() throws {
        for _ in 1...2 { try place() }
        _ = try openPage()
        try pay(1, by: "cash")
        let expected = rig.engine.shop.cards.unfinished
        #expect(expected.count == 2 && expected[1]?.transfers.first?.isWithdrawn == true)
        let events = try rig.engine.shop.snapshot.events().map { event in
            try #require(Event(record: JSON(parsing: JSONWriter.object(event.writeRecord))))
        }
        let saved = Shop(Shop.Snapshot(orders: rig.engine.shop.snapshot.orders) { events })
        for shop in [saved, try Store.open(disk).shop] {
            #expect(shop.cards.unfinished == expected && shop.cards.service.terms?.isLive == true)
            #expect(!shop.hasWaitingOrder(at: rig.engine.now))
        }
    }

    @Test func undoingAPaymentPutsItsHoldBack() throws {
        try place()
        let page = try openPage()
        let shop = rig.engine.shop
        let before = shop.cards.unfinished
        let effects = try shop.record(paid(page), on: order(), at: rig.engine.now).map(shop.apply)
        #expect(shop.cards.unfinished.isEmpty && shop.hasWaitingOrder(at: rig.engine.now))
        effects.reversed().forEach(shop.undo)
        #expect(shop.cards.unfinished == before && !shop.hasWaitingOrder(at: rig.engine.now))
    }

    @Test func aStandbyTakesOverAHoldWithItsPage() throws {
        let database = ModelDatabase()
        let (first, second) = (Node("a", on: database), Node("b", on: database))
        rig = try first.start(settings: Self.settings)
        let standby = try second.start(settings: Self.settings)
        database.run([first, second], seconds: 1)
        try sweep()
        try place()
        let page = try openPage()
        first.kill()
        database.run([second], seconds: Node.leaseSeconds)
        rig = standby
        #expect(try started().url == page.url && place().isAwaitingPayment && work().sweep != nil)
        try record(paid(page))
        #expect(try order().paidCents == 1800 && !order().isAwaitingPayment)
    }

    // MARK: Steps

    private var ownOrigin = #"{"number":1}"#

    @discardableResult
    private func work(_ members: String = "") throws -> GetCardWork.Reply {
        let reply = try rig.ask(#"{"op":"cards.work","gateway":"one","limit":10,"terms":\#(Self.terms)\#(members)}"#)
        return try #require(GetCardWork.Reply(json: reply))
    }

    private func sweep() throws {
        if let until = try work().sweep?.until { try work(#","swept":"\#(until)""#) }
    }

    private func pass(minutes: Int) throws {
        rig.wait(seconds: 0, step: 60 * minutes)
        try sweep()
    }

    @discardableResult
    private func place(quantity: Int = 12) throws -> Order {
        let order = placing(quantity: quantity, #","extraFrosting":true"#)
        return try #require(rig.ask(order.replacing(#""type":2"#, with: #""type":0"#), as: .anonymous).order)
    }

    private func order() throws -> Order { try #require(rig.ask(#"{"op":"order.get","order":1}"#).order) }

    private func history() throws -> [ShopEvent] {
        try #require(rig.ask(#"{"op":"order.history","order":1}"#)["events"]?.all(ShopEvent.init(json:)))
    }

    private func amend(_ order: Order, _ changes: String) throws -> JSON {
        let request =
            #"{"op":"order.amend","order":"\#(order.id)","revision":\#(order.revision),"changes":{\#(changes)}}"#
        return try rig.ask(request, as: .anonymous)
    }

    @discardableResult
    private func pay(_ cents: Int, by method: String) throws -> Order {
        try #require(rig.ask(#"{"op":"order.pay","order":1,"cents":\#(cents),"method":"\#(method)"}"#).order)
    }

    private func checkout(all: Bool = false) throws -> JSON {
        try rig.ask(#"{"op":"cards.checkout","order":1,"all":\#(all),"live":true,"returnUrl":"http://127.0.0.1/"}"#)
    }

    private func started(all: Bool = false) throws -> CardTransfer {
        let reply = try checkout(all: all)
        ownOrigin = try #require(reply["origin"]).text
        return try #require(reply.read("payment"))
    }

    private func openPage(all: Bool = false) throws -> CardTransfer {
        var page = try started(all: all)
        (page.stripeID, page.url) = ("cs_\(page.id)", "http://127.0.0.1/\(page.id)")
        try record(page)
        return page
    }

    private func paid(_ page: CardTransfer) -> CardTransfer {
        var paid = page
        (paid.state, paid.paymentID) = (.succeeded, "pi_\(page.id)")
        return paid
    }

    private func sent(_ refund: CardTransfer) -> CardTransfer {
        var sent = refund
        (sent.state, sent.stripeID) = (.succeeded, "re_\(refund.id)")
        return sent
    }

    @discardableResult
    private func record(_ transfer: CardTransfer, origin: String? = nil) throws -> JSON {
        let text = String(decoding: JSONWriter.object(transfer.writeMembers), as: UTF8.self)
        let reply = try rig.ask(#"{"op":"cards.record","origin":\#(origin ?? ownOrigin),"transfer":\#(text)}"#)
        try #require(reply.code == "ok")
        return reply
    }
}
