import CupcakeCore
import JSON
import Journal
import Testing

@testable import CupcakeServer
@testable import TestSupport

struct OrderFileTests {
    private let disk = SimulatedDisk()
    private let rig: Rig

    init() throws {
        rig = try Rig(disk, settings: #""storage":{"orderFiles":true}"#)
        for number in 1...3 { _ = try rig.ask(placing(name: "Customer\(number)")) }
    }

    private var filed: [String] {
        disk.files.keys.filter { $0.hasSuffix(".json") }.sorted().map { String($0.suffix(6)) }
    }

    @Test func anUnreadableOrderIsNamedAndStopsNoOther() throws {
        try disk.overwrite("Customer2", with: "Customer9", in: Layout.segment(1))
        try quietly {
            rig.run(seconds: 2)
            _ = try rig.ask(placing())
            rig.run(seconds: 10)
        }
        #expect(filed == ["1.json", "3.json", "4.json"])
        let status = rig.engine.status
        #expect(status.health == "degraded" && status.orderFileLag == 1)
        #expect(status.problems.joined().contains("does not match its checksum"))
        #expect(disk.files[OrderFolder.cursorFile] == nil, "a restart must try the order again")
    }

    @Test func aFileThatCannotBeWrittenIsTriedAgain() {
        disk.unwritablePaths = ["orders/2030-01-02/2.json"]
        quietly {
            rig.run(seconds: 3)
            #expect(filed == ["1.json", "3.json"] && rig.engine.status.problems.joined().contains("order 2:"))
            disk.unwritablePaths = []
            rig.run(seconds: 10)
        }
        #expect(filed == ["1.json", "2.json", "3.json"] && rig.engine.status.health == "ok")
        #expect(disk.files[OrderFolder.cursorFile] == Array("\(rig.engine.store.lastSequence)\n".utf8))
    }
}
