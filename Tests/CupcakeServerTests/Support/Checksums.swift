import Foundation

@testable import Journal

extension Record {
    /// The line, which has been changed, with the checksum that it needs now.
    static func withRightChecksum(_ line: [UInt8]) -> [UInt8] {
        func ending(_ checksum: UInt32) -> [UInt8] { Array(String(format: ",\"crc\":\"%08x\"}\n", checksum).utf8) }
        let text = Array(line.dropLast(ending(0).count))
        return text + ending(text.withUnsafeBufferPointer(crc32))
    }
}
