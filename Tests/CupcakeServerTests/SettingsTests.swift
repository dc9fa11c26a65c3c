import CupcakeCore
import CupcakeProtocol
import JSON
import Sodium
import Testing

@testable import CupcakeServer
@testable import TestSupport

struct SettingsTests {
    private let disk = SimulatedDisk()

    private func price(_ cents: Int) -> String { #""menu":{"cakeCents":\#(cents)}"# }

    private func start(_ members: String) throws -> Rig {
        let rig = try Rig(disk, settings: members)
        rig.settle()
        return rig
    }

    @Test func aShopWithNoSettingsStoresNone() throws {
        let reply = try start("").ask(#"{"op":"settings.get"}"#)
        #expect(reply["revision"]?.int == 0 && reply["settings"]?.text == "{}")
        #expect(disk.paths(containing: "settings").isEmpty && !disk.files.keys.contains { $0.contains("settings") })
    }

    @Test func aChangeAppliesAtOnceAndOutlastsARestart() throws {
        #expect(try start("").change(price(250))["revision"]?.int == 1)
        #expect(try start("").order(placing(quantity: 4)).totalCents == 4 * 250 + 100)
    }

    @Test func aBadChangeNamesEachFaultAndChangesNothing() throws {
        let rig = try start(price(250))
        let reply = try rig.change(
            #""menu":{"cakeCents":300,"flavors":[{"name":"A","dailyLimit":-1,"cakeCents":null}]},"shop":{"cutof":1},"listen":[]"#
        )
        #expect(reply.faults == ["menu.flavors[0].cakeCents:wrong_type"])
        #expect(
            try rig.change(#""menu":{"flavors":[{"name":"A","dailyLimit":-1}]},"shop":{"cutof":1},"listen":[]"#).faults
                == ["menu.flavors[0].dailyLimit:out_of_range", "shop.cutof:unknown_field", "listen:unknown_field"])
        #expect(rig.menu.cakeCents == 250 && rig.engine.shop.settings.number == 1)
    }

    @Test func aStaleRevisionIsAConflictUnlessItIsARetry() throws {
        let rig = try start("")
        let request = #"{"op":"settings.set","revision":0,"key":"k","changes":{\#(price(250))}}"#
        #expect(try rig.ask(request).code == "ok" && rig.ask(request)["revision"]?.int == 1)
        #expect(try rig.ask(request.replacing("250", with: "260")).code == "conflict")
        #expect(try rig.ask(request.replacing(#""k""#, with: #""other""#)).code == "conflict")
    }

    @Test func aFailedSyncTakesTheChangeBack() throws {
        let rig = try start(price(250))
        disk.plan = (disk.calls + 1, .failForGood)
        #expect(try quietly { try rig.change(price(900)) }.code == "unavailable")
        #expect(rig.menu.cakeCents == 250)
    }

    @Test func aFilesPricesHoldWhileTheyCannotBeStored() throws {
        let rig = try start(price(250))
        disk.plan = (disk.calls + 1, .failForGood)
        try quietly { try rig.reload(price(300)) }
        #expect(rig.menu.cakeCents == 300 && rig.engine.shop.settings.number == 1)
        disk.heal()
        quietly { rig.run(seconds: 3) }
        #expect(rig.menu.cakeCents == 300 && rig.engine.shop.settings.number == 2)
    }

    @Test func theFileChangesOnlyWhatItHasChanged() throws {
        try start(price(250)).change(#""menu":{"cakeCents":275},"shop":{"name":"Edited"}"#)
        #expect(try start(price(250)).menu.cakeCents == 275)
        let rig = try start(#""menu":{"cakeCents":250,"frostingCents":5}"#)
        #expect([rig.menu.cakeCents, rig.menu.frostingCents] == [275, 5])
        try rig.reload("")
        #expect([rig.menu.cakeCents, rig.menu.frostingCents] == [275, 100])
        #expect(rig.engine.shop.presentation.name == "Edited" && rig.engine.status.isHealthy)
    }

    @Test func aFileThatWouldUndoTheEditorIsRefusedAndBothWaysOutWork() throws {
        let rig = try start(price(250))
        try rig.change(price(275))
        let refusal = #expect(throws: Refusal.self) { try rig.reload(price(300)) }
        #expect(refusal?.fields.map(\.field) == ["menu.cakeCents"] && rig.menu.cakeCents == 275)
        try rig.reload(price(275))
        try rig.reload(price(300))
        #expect(rig.menu.cakeCents == 300)
    }

    @Test func withNoMemoryOfTheFileTheJournalWinsAndSaysSo() throws {
        _ = try start(price(250))
        try FileMemory.remove(from: disk)
        _ = try start(price(300))
        let rig = try start(price(300))
        #expect(rig.menu.cakeCents == 250 && rig.engine.status.problems.joined().contains("menu.cakeCents"))
        try rig.reload(price(310))
        #expect(rig.menu.cakeCents == 310 && rig.engine.status.isHealthy)
    }

    @Test func aCrashBeforeTheFileIsRememberedHidesNoLaterEdit() throws {
        let rig = try start(price(250))
        try rig.engine.adopt(Rig.settings(price(300)))
        rig.settle(only: [rig.writer])
        let restarted = try start(price(250))
        #expect(restarted.menu.cakeCents == 300 && restarted.engine.status.problems.joined().contains("menu.cakeCents"))
    }

    @Test func aStandbyAppliesNoChangeAndATakeoverKeepsTheLeaders() throws {
        let database = ModelDatabase()
        let (first, second) = (Node("a", on: database), Node("b", on: database))
        try first.start(settings: price(250))
        database.run([first], seconds: 2)
        let standby = try second.start(settings: price(250))
        database.run([first, second], seconds: 2)
        #expect(standby.engine.status.isHealthy)
        try standby.reload(#""menu":{"cakeCents":250,"frostingCents":5}"#)
        #expect(try first.rig?.change(price(275)).code == "ok")
        first.kill()
        database.run([second], seconds: 2 * Node.leaseSeconds)
        #expect(second.isLeading && [standby.menu.cakeCents, standby.menu.frostingCents] == [275, 100])
        #expect(standby.engine.status.problems.joined().contains("menu.frostingCents"))
    }

    @Test func anIndexKeepsItsFlavorOnceThereAreOrders() throws {
        func flavors(_ list: String) -> String { #""menu":{"flavors":[\#(list)]}"# }
        let rig = try start("")
        try rig.order(placing())
        #expect(try rig.change(flavors(#"{"name":"A"},{"name":"B"}"#)).code == "ok")
        #expect(try rig.change(flavors(#"{"name":"B"}"#)).faults == ["menu.flavors[0].name:disagreement"])
        #expect(try rig.change(flavors(#"{"name":"C","was":"a"}"#)).code == "ok")
        #expect(try rig.change(flavors(#"{"name":"C"},{"name":"D"}"#)).faults == ["menu.flavors[1].name:disagreement"])
        #expect(try rig.change(#""menu":null"#).code == "invalid")
    }

    @Test func aChangeNamesTheOpenOrdersThatItWouldNotHaveTaken() throws {
        let rig = try start("")
        for day in ["04", "05", "05", "05"] { try rig.order(placing(#","dueDate":"2030-01-\#(day)""#)) }
        try rig.order(updating(4, to: .cancelled))
        let closing = #""shop":{"closedDays":["Saturday"]}"#
        #expect(try rig.change(closing, options: #","preview":true"#).affected == [2, 3])
        #expect(rig.engine.shop.settings.number == 0)
        #expect(try rig.change(#""shop":{"dailyCapacity":20}"#).affected == [3])
        #expect(try rig.change(price(999) + #","shop":{"pausedUntil":"2031-01-01T00:00:00Z"}"#).affected == [])
    }

    @Test func theHistorySaysWhoChangedWhatAndHowToUndoIt() throws {
        let rig = try start(price(250))
        try rig.change(price(275) + #","shop":{"leadDays":1}"#)
        let history = try #require(rig.ask(#"{"op":"settings.history"}"#)["history"]?.array)
        #expect(history.map { $0["by"]?.string } == ["tester", nil] && history[1]["fromFile"]?.bool == true)
        let undo = try #require(history[0]["undo"]?.text)
        #expect(try rig.change(String(undo.dropFirst().dropLast()))["settings"]?.text == "{\(price(250))}")
    }

    @Test func aPictureIsKeptWithTheJournal() throws {
        let data = Sodium.base64([0xFF, 0xD8, 0xFF] + [UInt8](repeating: 7, count: Image.largestSize - 3))
        let id = try #require(start("").ask(#"{"op":"images.put","data":"\#(data)"}"#)["image"]?.string)
        let rig = try start("")
        #expect(try rig.change(#""shop":{"logo":"\#(id)"}"#).code == "ok")
        let reply = try rig.ask(#"{"op":"images.get","image":"\#(id)"}"#, as: .anonymous)
        #expect(reply["data"]?.string == data && reply["type"]?.string == "image/jpeg")
        #expect(try rig.change(#""shop":{"logo":"\#(String(id.reversed()))"}"#).faults == ["shop.logo:unknown_value"])
    }

    @Test(arguments: [
        (Array("<svg/>".utf8), "data:bad_format"),
        ([0xFF, 0xD8, 0xFF] + .init(repeating: 0, count: 512 << 10), "data:too_long"),
    ])
    func onlyASmallPictureIsTaken(bytes: [UInt8], fault: String) throws {
        #expect(try start("").ask(#"{"op":"images.put","data":"\#(Sodium.base64(bytes))"}"#).faults == [fault])
    }

    @Test func theOldestUnusedPictureMakesWay() throws {
        let rig = try start("")
        let images = (0...Images.most).compactMap { Image([0xFF, 0xD8, 0xFF] + "\($0)".utf8) }
        for image in images.dropLast() { rig.send(#"{"op":"images.put","data":"\#(Sodium.base64(image.data))"}"#) }
        try rig.change(#""shop":{"logo":"\#(images[0].id)"}"#)
        _ = try rig.ask(#"{"op":"images.put","data":"\#(Sodium.base64(images[Images.most].data))"}"#)
        #expect(images.indices.filter { !rig.engine.shop.images.has(images[$0].id) } == [1])
    }

    @Test func closedOrdersWithNothingOwedAreErasedInTime() throws {
        let rig = try start(#""shop":{"eraseAfterDays":2}"#)
        for name in ["Paid", "Owing", "Open"] { try rig.order(placing(name: name)) }
        try rig.order(paying(2500))
        for number in [1, 2] { try rig.order(updating(number, to: .delivered, options: override)) }
        rig.wait(seconds: 86400)
        rig.run(seconds: 2)
        #expect(!disk.paths(containing: "Paid").isEmpty)
        rig.wait(seconds: 86400)
        rig.run(seconds: 2)
        #expect(
            ["Paid", "Owing", "Open"].map { disk.paths(containing: "1 \($0) Street").isEmpty } == [true, false, false])
    }
}
