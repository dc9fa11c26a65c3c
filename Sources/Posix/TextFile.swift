import Glibc

/// Reads a text file however an editor or spreadsheet saved it, and gives UTF-8 without a byte-order mark.
package struct TextFile {
    private enum Encoding {
        /// Only ASCII has been seen.
        case undecided
        case utf8, windows1252
        case utf16(bigEndian: Bool)
    }

    private static let chunkSize = 1 << 16
    /// The characters that Windows-1252 has at 0x80 to 0x9F. Elsewhere it agrees with Unicode.
    private static let windowsBlock = Array("€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ".unicodeScalars)

    private let file: File
    private var encoding = Encoding.undecided
    private var pending: [UInt8]
    package private(set) var bytesRead: Int

    package init(_ file: File) throws(SystemError) {
        self.file = file
        pending = try file.read(4)
        bytesRead = pending.count
        if pending.starts(with: [0xEF, 0xBB, 0xBF]) {
            encoding = .utf8
            pending.removeFirst(3)
        } else if pending.starts(with: [0xFF, 0xFE]) || pending.starts(with: [0xFE, 0xFF]) {
            encoding = .utf16(bigEndian: pending[0] == 0xFE)
            pending.removeFirst(2)
        } else if pending.count >= 2, (pending[0] == 0) != (pending[1] == 0) {
            encoding = .utf16(bigEndian: pending[0] == 0)
        }
    }

    /// The whole of a small file, or of standard input for `-`.
    package static func contents(of path: String, limit: Int = 16 << 20) throws(SystemError) -> [UInt8] {
        var reader = try TextFile(File.input(path))
        var text: [UInt8] = []
        while let chunk = try reader.next() {
            text += chunk
            guard text.count <= limit else { throw SystemError(EFBIG, "read \(path)") }
        }
        return text
    }

    /// The next piece of the text, or nil at its end.
    package mutating func next() throws(SystemError) -> [UInt8]? {
        let fresh = try file.read(Self.chunkSize)
        bytesRead += fresh.count
        var bytes = pending + fresh
        pending = fresh.isEmpty ? [] : Array(bytes.suffix(unfinishedLength(of: bytes)))
        bytes.removeLast(pending.count)
        guard !bytes.isEmpty || !fresh.isEmpty else { return nil }
        if case .undecided = encoding, bytes.contains(where: { $0 >= 0x80 }) {
            encoding = Self.isMostlyUTF8(bytes) ? .utf8 : .windows1252
        }
        switch encoding {
        case .undecided, .utf8:
            return bytes
        case .windows1252:
            return bytes.flatMap { ($0 & 0xE0 == 0x80 ? Self.windowsBlock[Int($0 - 0x80)] : Unicode.Scalar($0)).utf8 }
        case .utf16(let bigEndian):
            let units = stride(from: 0, to: bytes.count - 1, by: 2).map {
                UInt16(bytes[bigEndian ? $0 : $0 + 1]) << 8 | UInt16(bytes[bigEndian ? $0 + 1 : $0])
            }
            return Array(String(decoding: units, as: UTF16.self).utf8)
        }
    }

    /// One stray byte must not garble every accent. As UTF-8, only the text that holds it is refused.
    private static func isMostlyUTF8(_ bytes: [UInt8]) -> Bool {
        let beyondASCII = String(decoding: bytes, as: UTF8.self).unicodeScalars.filter { !$0.isASCII }
        return 2 * beyondASCII.count { $0 == "\u{FFFD}" } <= beyondASCII.count
            || String(validating: bytes, as: UTF8.self) != nil
    }

    /// How many of the last bytes may belong to a character that the next read completes.
    private func unfinishedLength(of bytes: [UInt8]) -> Int {
        guard case .utf16(let bigEndian) = encoding else {
            return bytes.suffix(3).lastIndex { $0 >= 0xC0 }.map { bytes.count - $0 } ?? 0
        }
        let odd = bytes.count % 2
        let endsInHighSurrogate = bytes.count >= 2 && bytes[bytes.count - odd - (bigEndian ? 2 : 1)] & 0xFC == 0xD8
        return odd + (endsInHighSurrogate ? 2 : 0)
    }
}
