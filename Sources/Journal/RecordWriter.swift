import JSON
import Sodium

/// Writes the lines that `Record` reads, one after another.
struct RecordWriter: ~Copyable {
    var text: [UInt8] = []
    private var writer = JSONWriter()

    /// Appends a record that holds the object's members, and returns its checksum.
    mutating func append(object: Bytes, format: Int, sequence: Int, batch: Int) -> UInt32 {
        append(
            members: Bytes(rebasing: object.dropFirst().dropLast()), format: format, sequence: sequence, batch: batch)
    }

    mutating func append(members: Bytes, format: Int, sequence: Int, batch: Int) -> UInt32 {
        var checksum = UInt32.zero
        text += writer.rewrite { writer in
            writer.object { writer in
                writer.member("v", format)
                writer.member("seq", sequence)
                writer.member("batch", batch)
                writer.value(encoded: members)
                checksum = crc32(of: writer.written)
                writer.key("crc")
                withUnsafeBytes(of: checksum.bigEndian) { bytes in
                    writer.value(length: 2 * bytes.count) { Sodium.writeHex(of: bytes, into: $0) }
                }
            }
        }
        text.append(0x0A)
        return checksum
    }
}
