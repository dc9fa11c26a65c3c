import CupcakeValues
import Parsing

/// Reads CSV, TSV and similar tables. It finds the separator and the header by itself.
struct TableReader {
    /// The header must be among this many lines at the start.
    private static let mostTitleLines = 50

    private let header: [String]
    private let headerLine: Int
    private let text: TextCursor
    private let separator: Unicode.Scalar

    init(_ text: TextCursor, meaning: (String) -> Column?) {
        var separators: [Unicode.Scalar] = [",", ";", "\t", "|"]
        if text.has("sep="), let stated = text[4], stated.isASCII, stated != "\n" { separators = [stated] }
        var best = (start: 0, separator: separators[0], record: Record(), score: 0)
        var start = 0
        for _ in 0..<Self.mostTitleLines where best.score < .max && text[start] != nil {
            for separator in separators {
                guard let record = try? Record(in: text, at: start, separator: separator) else { continue }
                // A title may have a "Phone" and an "Email" too, but only the header also says what is ordered. Failing
                // that, the line with the most cells is taken, since its names may be aliases that only the daemon knows.
                let known = record.cells.compactMap(meaning)
                let isHeader = known.contains(where: \.isOfItems) && known.contains { !$0.isOfItems }
                let score = isHeader ? .max : record.cells.count { !$0.isEmpty }
                if score > best.score { best = (start, separator, record, score) }
            }
            start = text.end(from: start) { $0 != "\n" } + 1
        }
        text.skip(best.start)
        self.text = text
        separator = best.separator
        header = best.record.cells
        headerLine = text.line
        text.skip(best.record.end - best.start)
    }

    func read(into sheet: inout Sheet) throws(InputError) {
        guard !header.isEmpty else {
            throw InputError("\(sheet.name) has no header and no orders; check that it is the right file")
        }
        sheet.headings = header.enumerated().map { $1.isEmpty ? "#\($0 + 1)" : $1 }
        sheet.headerLine = headerLine
        while text[0] != nil {
            let line = text.line
            let cells = Result { () throws(InputError) in try nextCells() }
            if (try? cells.get())?.isEmpty != true {
                try sheet.add(.init(line: line, place: "line \(line)", cells: cells))
            }
        }
    }

    /// Returns no cells for a row that repeats the header, as where two files were joined, or is a Markdown code fence.
    private func nextCells() throws(InputError) -> [Sheet.FilledCell] {
        let record: Record
        do { record = try Record(in: text, at: 0, separator: separator) } catch {
            // Only this line is skipped, so that an open quote does not swallow the rows below it.
            text.skipLine()
            throw error
        }
        text.skip(record.end)
        guard record.cells != header, record.cells != ["```"] else { return [] }
        guard record.cells.dropFirst(header.count).allSatisfy(\.isEmpty) else {
            throw InputError(
                "has \(record.cells.count) cells, but the header has \(header.count); "
                    + "put double quotes around text that contains the separator")
        }
        return record.cells.enumerated().compactMap { $1.isEmpty ? nil : ($0, .cell($1)) }
    }
}

/// One line's cells, or several lines' where a quoted cell holds line breaks.
private struct Record {
    private(set) var cells: [String] = []
    private(set) var end = 0

    init() {}

    init(in text: TextCursor, at start: Int, separator: Unicode.Scalar) throws(InputError) {
        end = start
        repeat {
            let bytes = try quotedCell(in: text, separator: separator) ?? plainCell(in: text, separator: separator)
            guard end < TextCursor.longestRow else { throw InputError(TextCursor.tooLong) }
            cells.append(Self.trimmed(String(decoding: bytes, as: UTF8.self)))
            end += 1
        } while text[end - 1] == separator
    }

    private mutating func plainCell(in text: TextCursor, separator: Unicode.Scalar) -> [UInt8] {
        let start = end
        end = text.end(from: start) { $0 != separator && $0 != "\n" }
        return text[start..<end]
    }

    /// Reads a cell in double quotes. Returns nil if the quotes do not enclose the whole cell, as in `"Big" Cake Shop`.
    private mutating func quotedCell(in text: TextCursor, separator: Unicode.Scalar) throws(InputError) -> [UInt8]? {
        func isPadding(_ byte: Unicode.Scalar) -> Bool { byte == " " && byte != separator }
        var offset = text.end(from: end, while: isPadding)
        guard text[offset] == "\"" else { return nil }
        let unclosed = InputError("has a double quote that is not closed; close it, or remove it")
        var content: [UInt8] = []
        while true {
            let quote = text.end(from: offset + 1) { $0 != "\"" }
            guard quote < TextCursor.longestRow, text[quote] != nil else { throw unclosed }
            content += text[offset + 1..<quote]
            offset = quote + 1
            guard text[offset] == "\"" else { break }
            content.append(UInt8(ascii: "\""))
        }
        offset = text.end(from: offset, while: isPadding)
        if let next = text[offset], next != separator, next != "\n" {
            guard content.contains(0x0A) else { return nil }
            throw unclosed
        }
        end = offset
        return content
    }

    /// Trims a cell. Text with a control character is left as it is, so that `OrderReader` refuses it and names the
    /// field.
    private static func trimmed(_ cell: String) -> String {
        (try? Text.cleaned(cell, field: "", limit: TextCursor.longestRow, keepingLineBreaks: true)) ?? cell
    }
}
