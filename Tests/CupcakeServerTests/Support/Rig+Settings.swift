import CupcakeCore
import JSON

@testable import CupcakeServer
@testable import TestSupport

extension Rig {
    /// Sends a merge patch with these members, made to the present revision.
    @discardableResult
    func change(_ members: String, options: String = "") throws -> JSON {
        let revision = try ask(#"{"op":"settings.get"}"#)["revision"]?.int ?? -1
        return try ask(#"{"op":"settings.set","revision":\#(revision),"changes":{\#(members)}\#(options)}"#)
    }

    /// Reads a file with these members, as a reload does.
    func reload(_ members: String) throws {
        try engine.adopt(Rig.settings(members))
        settle()
    }

    var menu: Menu { engine.shop.currentMenu(at: engine.now) }
}

extension JSON {
    var message: String { self["error"]?["message"]?.string ?? "" }

    var affected: [Int]? { read("affected") }
}
