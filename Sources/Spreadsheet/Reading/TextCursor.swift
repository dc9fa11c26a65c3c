import CupcakeProtocol

/// A position in a file's text. A reader looks ahead from it, and then skips what it has dealt with.
///
/// Every kind of line end appears as `\n`.
final class TextCursor {
    /// No row can be longer than a request, which bounds how far a reader looks.
    static let longestRow = Request.largestSize
    static let tooLong = "is over \(longestRow >> 10) KiB, which is too long for one order"

    private var buffer: [UInt8] = []
    private var start = 0
    private(set) var line = 1
    private(set) var column = 0

    init(_ text: [UInt8]) {
        var followsReturn = false
        for byte in text {
            if byte != 0x0A || !followsReturn { buffer.append(byte == 0x0D ? 0x0A : byte) }
            followsReturn = byte == 0x0D
        }
    }

    /// The byte at this offset from the cursor, or nil past the end. It is a scalar, so that it compares with literals.
    subscript(offset: Int) -> Unicode.Scalar? {
        start + offset < buffer.count ? Unicode.Scalar(buffer[start + offset]) : nil
    }

    subscript(range: Range<Int>) -> [UInt8] { Array(buffer[start + range.lowerBound..<start + range.upperBound]) }

    func has(_ text: String, at offset: Int = 0) -> Bool {
        text.utf8.enumerated().allSatisfy { self[offset + $0] == Unicode.Scalar($1) }
    }

    /// Returns the offset at which a run of matching bytes ends. It looks no further than `longestRow`.
    func end(from offset: Int, while belongs: (Unicode.Scalar) -> Bool) -> Int {
        var end = offset
        while end < Self.longestRow, let byte = self[end], belongs(byte) { end += 1 }
        return end
    }

    func skip(_ count: Int) {
        for _ in 0..<count {
            guard let byte = self[0] else { return }
            if byte == "\n" {
                line += 1
                column = 0
            } else {
                column += 1
            }
            start += 1
        }
    }

    func skip(while belongs: (Unicode.Scalar) -> Bool) {
        while let byte = self[0], belongs(byte) { skip(1) }
    }

    func skipLine() {
        skip { $0 != "\n" }
        skip(1)
    }
}
