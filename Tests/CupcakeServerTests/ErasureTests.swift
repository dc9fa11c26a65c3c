import CupcakeCore
import JSON
import Journal
import Testing

@testable import CupcakeServer
@testable import TestSupport

struct ErasureTests {
    private let disk = SimulatedDisk()
    private let cancel = #"{"op":"order.update","order":1,"status":"cancelled"}"#
    private let erase = #"{"op":"order.erase","order":1}"#

    /// A new text field is covered here as soon as it is in the table.
    @Test func everyTextFieldIsStoredFoundAndThenErased() throws {
        let rig = try Rig(disk, settings: #""storage":{"orderFiles":true}"#)
        let values = OrderField.textFields.map { (key: "\($0.field)", text: Self.sample(of: $0.field), rule: $0.rule) }
        let members = values.map { #""\#($0.key)":"\#($0.text)""# }.joined(separator: ",")
        #expect(try rig.ask(#"{"key":"k","type":0,"quantity":3,\#(members)}"#).code == "ok")
        rig.run(seconds: 1)
        let journal = try #require(disk.files[Layout.segment(1)])
        try disk.makeDirectory(Layout.setAside)
        try disk.replace("\(Layout.setAside)/1-damaged", with: journal)
        let stored = try rig.ask(#"{"op":"order.get","order":1}"#)
        for value in values {
            #expect(stored.text.contains(#""\#(value.key)":"\#(value.text)""#))
            #expect(disk.paths(containing: #""\#(value.text)""#).count == 3, "\(value.key)")
            let found = try rig.ask(#"{"op":"order.list","search":"\#(value.text)"}"#).numbers
            #expect(found == (value.rule.isSearched ? [1] : []), "\(value.key)")
        }
        _ = try rig.ask(cancel)
        let erased = try rig.ask(erase)
        for value in values {
            #expect(disk.paths(containing: #""\#(value.text)""#) == [] && !erased.text.contains(#""\#(value.text)""#))
        }
    }

    private static func sample(of field: OrderField) -> String {
        ["country": "ZW", "zip": "ZIP-SAMPLE", "phone": "07700 900123", "email": "sample@example.com"]["\(field)"]
            ?? "sample of \(field)"
    }

    @Test func anErasedOrdersKeyStillTellsARetryFromAnotherPersonsOrder() throws {
        let rig = try Rig(disk)
        for request in [placing(key: "k"), cancel, erase] { #expect(try rig.ask(request).code == "ok") }
        for rig in [rig, try Rig(disk)] {
            #expect(try rig.ask(placing(key: "k", name: "Somebody Else")).code == "conflict")
            #expect(try rig.ask(placing(key: "k", #","note":"n""#)).code == "conflict")
            let retry = try rig.ask(placing(key: "k"))
            #expect(retry["duplicate"]?.bool == true && retry.order?.isErased == true)
        }
    }

    /// A restored journal of format 2 can have such an order: one that an erasure of its namesake left without a name.
    @Test func anOrderThatIsBlankAlreadyStillLosesItsPaymentsReference() throws {
        let rig = try Rig(disk)
        let pay = #"{"op":"order.pay","order":1,"cents":100,"method":"card","reference":"Vanishing"}"#
        for request in [placing(), pay, cancel] { #expect(try rig.ask(request).code == "ok") }
        let location = rig.engine.store.index.orders.location(of: 1)
        let placed = try location.readRecords(with: rig.engine.store.log.makeReader())[0]
        try rig.engine.store.log.redact([try #require(Redaction(erasing: placed, at: location.positions[0]))])
        #expect(try Rig(disk).ask(erase).code == "ok" && disk.paths(containing: "Vanishing") == [])
    }

    @Test func aFailedErasureIsNamedUntilItsRetrySucceeds() throws {
        let rig = try Rig(disk)
        for request in [placing(name: "Vanishing"), cancel] { _ = try rig.ask(request) }
        disk.unwritablePaths = [Layout.temporaryFile(in: Layout.journal)]
        try quietly {
            #expect(try rig.ask(erase).code == "unavailable")
            #expect(try rig.ask(placing()).code == "ok")
            let restarted = try Rig(disk)
            restarted.run(seconds: 11)
            let status = restarted.engine.status
            #expect(status.health == "degraded" && status.problems.joined().contains("order 1 is not erased"))
            disk.unwritablePaths = []
            restarted.run(seconds: 5)
            #expect(restarted.engine.status.health == "ok")
        }
        #expect(disk.paths(containing: "Vanishing") == [])
    }

    @Test func manyErasuresShareOneRewriteAndHoldUpNothing() throws {
        let rig = try Rig(disk)
        for number in 1...200 {
            rig.send(placing(name: "Vanishing"))
            rig.send(cancel.replacing("1", with: "\(number)"))
        }
        rig.settle()
        _ = rig.takeReplies()
        for number in 1...200 { rig.send(erase.replacing("1", with: "\(number)")) }
        for request in [placing(), #"{"op":"order.list"}"#, #"{"op":"order.get","order":1}"#] { rig.send(request) }
        rig.settle(only: [rig.writer, rig.lookups, rig.slowReads])
        #expect(rig.takeReplies().map(\.json.code) == ["ok", "ok", "ok"])
        let renames = disk.renameCount
        rig.settle()
        #expect(rig.takeReplies().count { $0.json.order?.isErased == true } == 200)
        #expect(disk.renameCount == renames + 1 && disk.paths(containing: "Vanishing") == [])
    }
}
