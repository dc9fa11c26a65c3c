import CupcakeCore
import CupcakeRecords
import JSON
import Journal
import Testing

@testable import CupcakeServer
@testable import TestSupport

/// The fixtures hold whole journals of the old formats. These are the cases that a fixture is unlikely to have.
struct RecordFormatTests {
    /// The shortest details and the most toppings, which leave least room for the erased form.
    private static let flat = """
        {"event":"placed","key":"0123456789abcdef01234567","day":"2030-01-02","order":{"number":1,\
        "id":"1-0123456789abcdef01234567","status":"accepted","placedAt":"2030-01-02T09:00:00Z","type":1,"quantity":1,\
        "specialRequestEnabled":true,"extraFrosting":true,"addSprinkles":true,"flavor":"A","dueDate":"2030-01-02",\
        "currency":"USD","totalCents":4,"price":{"cakes":1,"flavor":1,"frosting":1,"sprinkles":1},"name":"N",\
        "streetAddress":"S","city":"","zip":""}}
        """

    private func record(_ text: some Sequence<UInt8>) throws -> EventRecord {
        try #require(EventRecord(json: JSON(parsing: Array(text))))
    }

    private func written(_ record: EventRecord) -> [UInt8] { JSONWriter.object(record.writeMembers) }

    @Test func aFlatRecordOfFormat1KeepsItsOrderAndHasRoomForItsErasedForm() throws {
        let old = try record(Self.flat.utf8)
        let order = try #require(old.event.wholeOrder)
        #expect(order.price == Price(cakes: 1, flavor: 1, frosting: 1, sprinkles: 1) && order.type == 1)
        #expect(try record(written(old)).event.wholeOrder == order)
        #expect(try written(#require(old.withoutDetails())).count <= Self.flat.utf8.count)
    }

    @Test func theShortestPickupHasRoomForItsErasedForm() throws {
        let disk = SimulatedDisk()
        let rig = try Rig(disk, settings: #""shop":{"handovers":["pickup"]}"#)
        try rig.order(#"{"key":"k","type":0,"quantity":3,"name":"N"}"#)
        try rig.order(updating(to: .cancelled))
        #expect(try rig.order(#"{"op":"order.erase","order":1}"#).isErased)
        #expect(disk.paths(containing: #""name":"N""#) == [])
    }

    @Test func everyRecordIsWrittenInTheNewestFormat() throws {
        let disk = SimulatedDisk()
        let rig = try Rig(disk)
        try rig.order(placing())
        try rig.order(updating(to: .cancelled))
        rig.run(seconds: 2)
        let lines = try #require(disk.files[Layout.segment(1)]).split(separator: 0x0A)
        #expect(lines.count >= 3 && lines.allSatisfy { $0.starts(with: #"{"v":3,"#.utf8) })
    }

    @Test(arguments: [(#""totalCents":4"#, #""totalCents":5"#), (#""quantity":1"#, #""quantity":0"#)])
    func aRecordWhoseAmountsDoNotAddUpIsNotRead(right: String, wrong: String) throws {
        for text in [Self.flat, String(decoding: try written(record(Self.flat.utf8)), as: UTF8.self)] {
            #expect(EventRecord(json: try JSON(parsing: Array(text.replacing(right, with: wrong).utf8))) == nil)
        }
    }

    @Test func anOrderFileOfFormat1IsRead() throws {
        let json = try #require(JSON(parsing: Array(Self.flat.replacing("accepted", with: "ready").utf8))["order"])
        let order = try #require(Order(orderFile: json))
        #expect(order.status == .ready && order.name == "N" && order.totalCents == 4)
    }

    /// Twelve cakes had reached 10% off. Format 2 did not say from what quantity, and staff's discount replaced that.
    @Test(arguments: [
        (false, #""quantity":11"#, 3300), (false, #""quantity":13"#, 3510), (true, #""note":"n""#, 3240),
        (true, #""quantity":13"#, 3540), (true, #""discount":"""#, 3240),
    ])
    func aDiscountOfFormat2IsKeptAsItWasMeant(isByStaff: Bool, changes: String, total: Int) throws {
        let old = """
            {"event":"placed","day":"2030-01-02","order":{"number":1,"id":"1-0123456789abcdef01234567",\
            "placedAt":"2030-01-02T09:00:00Z","dueDate":"2030-01-03","handover":"pickup","currency":"GBP",\
            "totalCents":3240,"price":{},"name":"N","quantityDiscount":10,\(isByStaff ? #""discount":{"cents":360},"# : "")\
            "items":[{"flavor":"Vanilla","quantity":12,"discountCents":360,"prices":{"cake":300}}],\
            "totals":{"itemsCents":3600,"discountCents":360,"deliveryCents":0,"taxes":[]}}}
            """
        let rig = try Bakery.rig()
        rig.engine.commitUnasked(try record(old.utf8).event)
        #expect(try rig.order(amending(rig.allOrders()[0], changes)).totalCents == total)
    }

    @Test func aRefundWhosePaymentWasLostCountsAgainstTheNextPayment() throws {
        let rig = try Rig()
        try rig.order(placing())
        for cents in [-400, 2500] {
            let payment = Payment(cents: cents, method: "cash", reference: nil, day: rig.engine.now.today)
            rig.engine.shop.apply(.order(.paid(PaymentEntry(number: 1, payment: payment, key: nil))))
        }
        #expect(try rig.ask(#"{"op":"order.list","unpaid":true}"#).numbers == [1])
    }
}
