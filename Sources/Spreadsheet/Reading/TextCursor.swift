import CupcakeProtocol
import Posix

/// A place in a streamed text, from which a reader looks ahead before it moves on. Every line ends in `\n`.
final class TextCursor {
    /// No row can be longer than a request, which bounds how far a reader looks.
    static let longestRow = Request.largestSize
    static let tooLong = "is over \(longestRow >> 10) KiB, which is too long for one order"

    private var file: TextFile
    private var buffer: [UInt8] = []
    private var start = 0
    private var followsReturn = false
    private var isExhausted = false
    /// Why the text ended early.
    private(set) var failure: SystemError?
    private(set) var line = 1
    private(set) var column = 0

    init(_ file: File) throws(SystemError) { self.file = try TextFile(file) }

    var bytesRead: Int { file.bytesRead }

    /// The byte so far ahead, as the character that it is if it is ASCII. Nil past the end.
    subscript(offset: Int) -> Unicode.Scalar? {
        while start + offset >= buffer.count {
            guard refill() else { return nil }
        }
        return Unicode.Scalar(buffer[start + offset])
    }

    /// Bytes that have been looked at.
    subscript(range: Range<Int>) -> [UInt8] { Array(buffer[start + range.lowerBound..<start + range.upperBound]) }

    func has(_ text: String, at offset: Int = 0) -> Bool {
        text.utf8.enumerated().allSatisfy { self[offset + $0] == Unicode.Scalar($1) }
    }

    /// Where a run of such bytes ends, or where looking ends.
    func end(from offset: Int, while belongs: (Unicode.Scalar) -> Bool) -> Int {
        var end = offset
        while end < Self.longestRow, let byte = self[end], belongs(byte) { end += 1 }
        return end
    }

    func skip(_ count: Int) {
        for _ in 0..<count {
            guard let byte = self[0] else { return }
            (line, column) = byte == "\n" ? (line + 1, 0) : (line, column + 1)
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

    private func refill() -> Bool {
        var chunk: [UInt8]?
        do { chunk = isExhausted ? nil : try file.next() } catch { failure = error }
        guard let chunk else {
            isExhausted = true
            return false
        }
        buffer.removeFirst(start)
        start = 0
        for byte in chunk {
            if byte != 0x0A || !followsReturn { buffer.append(byte == 0x0D ? 0x0A : byte) }
            followsReturn = byte == 0x0D
        }
        return true
    }
}
