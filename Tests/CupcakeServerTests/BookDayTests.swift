import CupcakeCore
import JSON
import Journal
import Testing

@testable import CupcakeServer
@testable import Journal
@testable import TestSupport

/// Which day a change is entered on. The clock starts on 2 January 2030 at 09:00 UTC.
struct BookDayTests {
    private let disk = SimulatedDisk()

    private func rig(hours: Int = 0, hoursEastOfUTC: Int = 0) throws -> Rig {
        let now = Moment(
            secondsSince1970: Rig.start + hours * 3600, secondsEastOfUTC: hoursEastOfUTC * 3600, elapsedMilliseconds: 0)
        return try Rig(disk, now: now)
    }

    private func days(of rig: Rig, _ members: String = "") throws -> [String] {
        try rig.entries(members).map { "\($0.day.description.dropFirst(5)) \($0.kind.rawValue) \($0.revenueCents)" }
    }

    /// Makes the records of changes look as format 2 wrote them.
    private func removeDays() throws {
        let lines = String(decoding: disk.files[Layout.segment(1)] ?? [], as: UTF8.self).split(separator: "\n")
        let day = try Regex(#","day":"[^"]*""#)
        let old = lines.map {
            $0.contains(#""updated""#) || $0.contains(#""amended""#) ? $0.replacing(day, with: "") : $0
        }
        try disk.replace(Layout.segment(1), with: old.flatMap { Record.withRightChecksum(Array(($0 + "\n").utf8)) })
    }

    @Test func aDayThatWasReportedAsEndedStaysSoInANewTimeZone() throws {
        try rig().order(placing())
        let filed = try rig(hours: 16).books(#","until":"2030-01-02""#)
        let west = try rig(hours: 16, hoursEastOfUTC: -8)
        #expect(try west.order(paying(100)).payments.map(\.day.description) == ["2030-01-03"])
        try west.order(placing())
        try west.order(updating(to: .cancelled))
        #expect(try west.books(#","until":"2030-01-02""#) == filed && west.engine.status.problems == [])
    }

    @Test(arguments: [-3, -20_000]) func aClockThatStepsBackChangesNoEndedDayAndIsReported(step: Int) throws {
        let rig = try rig()
        try rig.order(placing())
        rig.pass(days: 3)
        try rig.order(paying(100))
        rig.pass(days: step)
        try rig.order(updating(to: .cancelled))
        #expect(try days(of: rig) == ["01-02 placed 2500", "01-05 paid 0", "01-05 cancelled -2500"])
        #expect(rig.engine.status.problems.contains { $0.contains("2030-01-05") && $0.contains("clock") })
    }

    @Test func aClockThatWasSetToTheWrongYearDoesNotHoldTheBooksThere() throws {
        let rig = try rig()
        try rig.order(placing())
        rig.pass(days: 365)
        _ = try rig.books()
        rig.pass(days: -364)
        #expect(try rig.order(paying(100)).payments.map(\.day.description) == ["2030-01-03"])
    }

    @Test func theBooksAreReadWhileStorageFails() throws {
        let rig = try rig()
        try rig.order(placing())
        rig.pass(days: 1)
        disk.plan = (disk.calls + 1, .failForGood)
        #expect(try quietly { try rig.books() }.totals.map(\.revenueCents) == [2500])
    }

    @Test(arguments: [-11, 0, 13]) func aRecordOfFormat2IsDatedByTheOrdersAroundItInAnyZone(hoursEastOfUTC: Int) throws
    {
        // At UTC-8: an order at 22:00 on the 2nd, amended at 21:00 on the 3rd and cancelled at 12:00 on the 4th.
        let order = try rig(hours: 21, hoursEastOfUTC: -8).order(placing())
        try rig(hours: 44, hoursEastOfUTC: -8).order(amending(order, #""quantity":11"#))
        try rig(hours: 59, hoursEastOfUTC: -8).order(updating(to: .cancelled))
        try removeDays()
        let upgraded = try rig(hours: 100, hoursEastOfUTC: hoursEastOfUTC)
        let expected = ["01-02 placed 2500", "01-03 amended -200", "01-04 cancelled -2300"]
        #expect(try days(of: upgraded) == expected)
        try upgraded.order(#"{"op":"order.erase","order":1}"#)
        #expect(try days(of: rig(hours: 100)) == expected)
    }

    @Test func aRecordWithNoDateIsEnteredOnTheDayOfItsOrderAndADeliveryCountsAsPaid() throws {
        for _ in 1...2 { try rig().order(placing()) }
        try rig(hours: 48).order(updating(1, to: .delivered, options: override))
        try rig(hours: 48).order(updating(2, to: .cancelled))
        try removeDays()
        try disk.removeStamps()
        let rig = try rig(hours: 96)
        let filed = try rig.books(#","until":"2030-01-05","by":"paid""#)
        #expect(filed.payments.map { "\($0.day) \($0.method) \($0.cents)" } == ["2030-01-02 unrecorded 2500"])
        #expect(try days(of: rig, #","by":"paid""#) == ["01-02 paid 2500"])
        let order = try rig.order(crediting(#""cents":500,"refundMethod":"cash""#))
        #expect(order.balanceCents == 0 && order.payments.map(\.cents) == [-500])
        #expect(try rig.books(#","until":"2030-01-05","by":"paid""#) == filed)
        try rig.auditBooks()
    }

    @Test func aDepositCountsForItsPartOfEachTax() throws {
        let rig = try Bakery.rig()
        try rig.order(placing(items: #"{"flavor":"Vanilla","quantity":6},{"flavor":"Oat","quantity":4}"#))
        #expect(try rig.books(#","by":"paid""#).days == [])
        try rig.order(paying(1000))
        rig.pass(days: 1)
        try rig.order(paying(2000))
        let days = try rig.books(#","by":"paid""#).days
        #expect(
            days.map { [$0.revenueCents, $0.taxCents, $0.untaxedCents, $0.cakes] } == [
                [1000, 100, 400, 0], [2000, 200, 800, 10],
            ])
    }

    @Test func entriesArePagedAndChosenByDayAndKind() throws {
        let rig = try rig()
        for number in 1...3 {
            try rig.order(placing())
            try rig.order(paying(100, on: number))
            try rig.order(paying(-number, on: 1), as: rig.enrol("till-\(number)", as: .staff))
            rig.pass(days: 1)
        }
        #expect(try rig.entries(#","limit":1"#) == rig.entries() && rig.entries().count == 9)
        let refunds = try rig.entries(#","kinds":["refunded","voided"],"since":"2030-01-03","until":"2030-01-03""#)
        #expect(refunds.map { "\($0.number) \($0.by ?? "") \($0.payments.map(\.cents))" } == ["1 till-2 [-2]"])
        #expect(try rig.entries(#","after":\#(1 << 52)"#) == [])
        let faulty = try rig.ask(#"{"op":"report.entries","by":"due","kinds":["sold"],"limit":0}"#)
        #expect(faulty.faults == ["by:unknown_value", "kinds:wrong_type", "limit:out_of_range"])
    }
}
