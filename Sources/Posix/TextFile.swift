import CLinux
import Glibc

/// Reads a file's text as UTF-8 without a byte-order mark. An encoding is never guessed.
package enum TextFile {
    private static let utf8Mark = Array("\u{FEFF}".utf8)

    /// Returns the whole of a UTF-8 file, or of standard input for `-`.
    package static func contents(of path: String, limit: Int = 16 << 20) throws(SystemError) -> [UInt8] {
        let file = try File.input(path)
        return try convert(file.readAll(limit: limit), from: "UTF-8", path: file.path, remedy: "save it as UTF-8")
    }

    /// Decodes a file of a command that has `--encoding`. Without that option it is UTF-8, or UTF-16 with its mark.
    package static func decode(_ bytes: [UInt8], encoding: String?, path: String) throws(SystemError) -> [UInt8] {
        let isUTF16 = bytes.starts(with: [0xFF, 0xFE]) || bytes.starts(with: [0xFE, 0xFF])
        let name = bytes.starts(with: utf8Mark) ? "UTF-8" : encoding ?? (isUTF16 ? "UTF-16" : "UTF-8")
        let remedy = "save it as UTF-8, or name its encoding with --encoding, such as windows-1252 or windows-1250"
        return try convert(bytes, from: name, path: path, remedy: remedy)
    }

    /// Whether this names an encoding that can be read, such as `windows-1250`.
    package static func isEncoding(_ name: String) -> Bool {
        // iconv takes an empty name for the locale's encoding, and a suffix such as //IGNORE as leave to drop bytes.
        !name.isEmpty && !name.contains("/") && (try? convert([], from: name, path: "", remedy: "")) != nil
    }

    private static func convert(_ bytes: [UInt8], from encoding: String, path: String, remedy: String)
        throws(SystemError) -> [UInt8]
    {
        guard let converter = iconv_open("UTF-8", encoding), converter != iconv_t(bitPattern: -1) else {
            throw SystemError(errno, "read \(path) as \(encoding)")
        }
        defer { iconv_close(converter) }
        var input = bytes
        var unread = input.count
        // Three bytes hold any character that one byte stands for. The rest is for a letter that iconv holds back.
        let text = [UInt8](unsafeUninitializedCapacity: 3 * input.count + 16) { output, count in
            var room = output.count
            var target = UnsafeMutableRawPointer(output.baseAddress)?.assumingMemoryBound(to: CChar.self)
            input.withUnsafeMutableBytes { input in
                var source = input.baseAddress?.assumingMemoryBound(to: CChar.self)
                iconv(converter, &source, &unread, &target, &room)
                iconv(converter, nil, nil, &target, &room)
            }
            count = output.count - room
        }
        // No text has a zero byte, but UTF-16 without its mark has many, and would otherwise pass for UTF-8.
        if let end = text.firstIndex(of: 0) ?? (unread > 0 ? text.count : nil) {
            let lineEnd: UInt8 = text.contains(0x0A) ? 0x0A : 0x0D
            let line = text[..<end].count { $0 == lineEnd } + 1
            throw SystemError("read \(path)", reason: "line \(line) is not \(encoding) text; \(remedy)", code: EILSEQ)
        }
        return text.starts(with: utf8Mark) ? Array(text.dropFirst(utf8Mark.count)) : text
    }
}
