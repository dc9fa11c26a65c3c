import Foundation
import Posix
import Testing

private func utf8(_ text: String) -> [UInt8] { Array(text.utf8) }

/// Returns each scalar's value as one byte, so that a test can spell out a file in a one-byte encoding.
private func bytes(_ text: String) -> [UInt8] { text.unicodeScalars.map { UInt8($0.value) } }

private func utf16(_ text: String, bigEndian: Bool) -> [UInt8] {
    text.utf16.flatMap { withUnsafeBytes(of: bigEndian ? $0.bigEndian : $0.littleEndian, Array.init) }
}

private func contents(_ bytes: [UInt8], limit: Int = 1 << 20) throws -> [UInt8] {
    let url = FileManager.default.temporaryDirectory.appendingPathComponent("cupcake-\(UUID())")
    try Data(bytes).write(to: url)
    defer { try? FileManager.default.removeItem(at: url) }
    return try TextFile.contents(of: url.path, limit: limit)
}

@Suite struct TextFileTests {
    @Test(arguments: ["", "\u{FEFF}"], ["", "é", String(repeating: "é🧁 ", count: 30_000)])
    func utf8IsReadWithOrWithoutItsMark(mark: String, text: String) throws {
        #expect(try contents(utf8(mark + text)) == utf8(text))
    }

    @Test(arguments: [
        (bytes("{\n\n\"Jab\u{B3}ko\"}"), 3), (bytes("a\r\nZo\u{EB}"), 2), (bytes("a\rb\rcut\u{C3}"), 3),
        (utf16("\u{FEFF}{}", bigEndian: false), 1), (utf16("{}", bigEndian: false), 1),
    ])
    func anyOtherFileIsRefusedWithItsLine(stored: [UInt8], line: Int) {
        let error = #expect(throws: SystemError.self) { try contents(stored) }
        #expect(error?.description.hasSuffix("line \(line) is not UTF-8 text; save it as UTF-8") == true)
    }

    @Test func aFileOverTheLimitIsRefused() throws {
        #expect(try contents(utf8("abc"), limit: 3) == utf8("abc"))
        #expect(throws: SystemError.self) { try contents(utf8("abcd"), limit: 3) }
    }

    @Test(arguments: [false, true])
    func aSheetMayBeUTF16OnlyWithItsMark(bigEndian: Bool) throws {
        #expect(try TextFile.decode(utf16("\u{FEFF}é🧁", bigEndian: bigEndian), encoding: nil, path: "") == utf8("é🧁"))
        let error = #expect(throws: SystemError.self) {
            try TextFile.decode(utf16("name", bigEndian: bigEndian), encoding: nil, path: "")
        }
        #expect(error?.description.contains("--encoding") == true)
    }

    @Test(arguments: [
        ("windows-1250", "\u{A3}\u{F3}d\u{9F}", "Łódź"), ("Shift_JIS", "\u{93}\u{8C}\u{8B}\u{9E}", "東京"),
        ("windows-1258", "Vi\u{EA}\u{F2}t Nha", "Việt Nha"), ("windows-1252", "\u{80}\u{80}", "€€"),
        ("windows-1250", "\u{EF}\u{BB}\u{BF}\u{C3}\u{A9}", "é"),
    ])
    func aNamedEncodingIsUsedUnlessTheFileIsMarkedAsUTF8(encoding: String, stored: String, text: String) throws {
        #expect(try TextFile.decode(bytes(stored), encoding: encoding, path: "") == utf8(text))
    }

    @Test(arguments: ["", "klingon", "utf-8//IGNORE"])
    func aNameThatIsNoEncodingIsRecognized(name: String) {
        #expect(!TextFile.isEncoding(name))
    }
}
