@testable import Journal
@testable import TestSupport

extension SimulatedDisk {
    /// Makes the first segment's records look like those of format 1 that have no stamps.
    func removeStamps() throws {
        let lines = String(decoding: files[Layout.segment(1)] ?? [], as: UTF8.self).split(separator: "\n")
        let stamp = try Regex(#"(,"at":"[^"]*")?,"by":"[^"]*""#)
        let bare = lines.flatMap { Record.withRightChecksum(Array(($0.replacing(stamp, with: "") + "\n").utf8)) }
        try replace(Layout.segment(1), with: bare)
    }
}
