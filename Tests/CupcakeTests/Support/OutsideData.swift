import Foundation

/// Data from other projects, which a checkout may have beside it. The tests that read it are skipped without it.
enum OutsideData {
    static let directory = URL(fileURLWithPath: #filePath).appendingPathComponent("../../../../../shared/data")
        .standardized

    static var isPresent: Bool { FileManager.default.fileExists(atPath: directory.path) }

    static func bytes(_ name: String) throws -> [UInt8] {
        Array(try Data(contentsOf: directory.appendingPathComponent(name)))
    }

    static func lines(_ name: String) throws -> [[UInt8]] { try bytes(name).split(separator: 0x0A).map(Array.init) }
}
