import Posix

/// One piece of a journal's text, which may be damaged: an intact record, or the broken bytes of one.
package struct TextPiece {
    package let text: [UInt8]
    /// Nil if the piece is broken.
    package let record: Record?

    /// Splits any text into pieces. A broken piece runs to the next record's opening, since damage can add or remove a
    /// line break.
    package static func all(in text: [UInt8]) -> [TextPiece] {
        var pieces: [TextPiece] = []
        var start = 0
        while start < text.count {
            let record = text.withUnsafeBufferPointer { Record(in: $0, at: start) }
            let end = record?.range.upperBound ?? text.offset(of: Record.opening, from: start + 1) ?? text.count
            pieces.append(TextPiece(text: Array(text[start..<end]), record: record))
            start = end
        }
        return pieces
    }

    /// What an intact record holds, exactly as it was written.
    package var payload: Payload? {
        guard let record = Record(line: text) else { return nil }
        return text.withUnsafeBufferPointer {
            Payload(Array("{".utf8) + record.members(in: $0) + "}".utf8, format: record.format)
        }
    }
}
