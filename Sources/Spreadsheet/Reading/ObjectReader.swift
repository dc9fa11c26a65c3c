import CupcakeProtocol
import JSON
import Parsing

/// Reads JSON objects one at a time, whether they stand in an array or one to a line.
struct ObjectReader {
    private static let shapeRule = "the file must be an array of orders, or one order a line"

    private let text: TextCursor
    private var isInArray = false
    private var count = 0
    private var previousLine = 0
    private var isIncomplete = false
    private var headingIndexes: [String: Int] = [:]
    private var headings: [String] = []

    /// Returns nil if the text is not JSON. A table's title may start with a bracket too, so the next character
    /// decides.
    init?(_ text: TextCursor) {
        self.text = text
        skipFiller()
        let second = text[text.end(from: 1, while: \.properties.isWhitespace)] ?? "/"
        let followers = text[0] == "[" ? "{]/" : text[0] == "{" ? "\"}/" : ""
        // If the first line is damaged, the second may still show that the file is JSON Lines.
        let secondLine = text.end(from: 0) { $0 != "\n" } + 1
        guard followers.unicodeScalars.contains(second) || text.has("{\"", at: secondLine) else { return nil }
    }

    mutating func read(into sheet: inout Sheet) throws(InputError) {
        while let row = next() {
            sheet.headings += headings[sheet.headings.count...]
            try sheet.add(row)
        }
        sheet.isIncomplete = isIncomplete
    }

    private mutating func next() -> Sheet.Row? {
        while true {
            skipFiller()
            switch text[0] {
            case "[" where !isInArray: isInArray = true
            case "]" where isInArray: isInArray = false
            case ",": break
            case nil where !isInArray: return nil
            case nil:
                isInArray = false
                isIncomplete = true
                let problem = InputError("the file ends before its closing ]; orders may be missing from it")
                return Sheet.Row(line: text.line, place: "line \(text.line)", cells: .failure(problem))
            default:
                count += 1
                let place = "line \(text.line)" + (text.line == previousLine ? ", item \(count)" : "")
                previousLine = text.line
                let cells = Result { () throws(InputError) in try self.cells(of: object()) }
                return Sheet.Row(line: previousLine, place: place, cells: cells)
            }
            text.skip(1)
        }
    }

    /// Returns the object's members, including those of a wrapped order or a nested address.
    private mutating func cells(of object: JSON) throws(InputError) -> [Sheet.FilledCell] {
        guard object["orders"]?.kind != .array else { throw InputError("holds a list of orders; \(Self.shapeRule)") }
        if let operation = object["op"], operation.string != PlaceOrder.name.rawValue {
            throw InputError("op: must be order.place, or be left out")
        }
        var cells: [Sheet.FilledCell] = []
        for (key, value) in object.members where value.kind != .null && value.string != "" {
            let name = key.string ?? ""
            guard name != "op", name != "requestId" else { continue }
            if value.kind == .object, [.wrapper, .address, .delivery].contains(Spellings.standard[name]) {
                cells += try self.cells(of: value)
                continue
            }
            let index = headingIndexes[name, default: headings.count]
            if headingIndexes.updateValue(index, forKey: name) == nil { headings.append(name) }
            cells.append((index, .json(value)))
        }
        return cells
    }

    private mutating func object() throws(InputError) -> JSON {
        guard text[0] == "{" else {
            text.skip { $0 != "\n" && !(isInArray && ($0 == "," || $0 == "]")) }
            throw InputError("is not a JSON object; \(Self.shapeRule)")
        }
        let (end, isClosed) = extent()
        let bytes = text[0..<end]
        do {
            let json = try JSON(parsing: bytes, lenient: true)
            text.skip(end)
            return json
        } catch {
            let firstLine = text.line
            let skippedOthers = skipBrokenObject(closedAt: isClosed ? end : nil)
            let unread = skippedOthers ? "; the orders after it, up to \(position), were not read" : ""
            isIncomplete = isIncomplete || skippedOthers
            // The array's closing bracket may have been skipped too, so it must not be reported as missing.
            if skippedOthers, isAtEnd { isInArray = false }
            let isCutShort = !isClosed && error.offset >= end
            guard !isCutShort || end < TextCursor.longestRow else {
                throw InputError("\(TextCursor.tooLong); \(Self.shapeRule)\(unread)")
            }
            let line = min(firstLine + bytes.prefix(error.offset).count { $0 == 0x0A }, text.line)
            let place = line > firstLine ? " on line \(line)" : ""
            throw InputError("is not valid JSON: \(error.reason)\(place)\(unread)")
        }
    }

    private var position: String { isAtEnd ? "the end of the file" : "line \(text.line), column \(text.column + 1)" }

    private var isAtEnd: Bool { text[text.end(from: 0, while: \.properties.isWhitespace)] == nil }

    /// Returns the offset after the object's closing brace, or else the offset at which the search for that brace
    /// failed.
    private func extent() -> (end: Int, isClosed: Bool) {
        var offset = 0
        var depth = 0
        while offset < TextCursor.longestRow, depth <= JSONError.maximumDepth, let byte = text[offset] {
            if byte == "\"" {
                var isEscaped = false
                offset = text.end(from: offset + 1) { byte in
                    defer { isEscaped = byte == "\\" && !isEscaped }
                    return byte != "\n" && (byte != "\"" || isEscaped)
                }
                guard text[offset] == "\"" else { break }
            }
            depth += byte == "{" ? 1 : byte == "}" ? -1 : 0
            offset = endOfComment(at: offset) ?? offset + 1
            if depth == 0 { return (offset, true) }
        }
        return (offset, false)
    }

    /// Skips to the object's end, or to an earlier line that starts an object and is indented no more than this one.
    ///
    /// - Returns: Whether the skipped text seems to hold further orders.
    private func skipBrokenObject(closedAt end: Int?) -> Bool {
        let indent = text.column
        var left = end ?? .max
        var skippedOthers = false
        var previous: Unicode.Scalar?
        while left > 0, let byte = text[0] {
            if byte == "\n" {
                let first = text.end(from: 1) { $0 == " " || $0 == "\t" }
                if first - 1 <= indent, text[first] == "{" || text[first] == "]" { break }
            }
            // An object inside the order follows a colon. One that follows a comma or another object is the next order.
            if byte == "{", previous == "," || previous == "}" { skippedOthers = true }
            if !byte.properties.isWhitespace { previous = byte }
            text.skip(1)
            left -= 1
        }
        return skippedOthers
    }

    private func endOfComment(at start: Int) -> Int? {
        guard text[start] == "/" else { return nil }
        if text[start + 1] == "/" { return text.end(from: start + 2) { $0 != "\n" } }
        guard text[start + 1] == "*" else { return nil }
        var offset = start + 2
        while offset < TextCursor.longestRow, text[offset] != nil {
            if text.has("*/", at: offset) { return offset + 2 }
            offset += 1
        }
        return nil
    }

    /// Skips white space, comments and Markdown code fences.
    private func skipFiller() {
        while true {
            // A tab may be the empty first cell of a table, so it is skipped only if the text is JSON.
            let blank = text.end(from: 0) { $0 == " " || $0 == "\t" }
            if text[blank] == "\n" || text.has("```", at: blank) {
                text.skipLine()
            } else if let end = endOfComment(at: blank) {
                text.skip(end)
            } else {
                if isInArray || count > 0 || text[blank] == "[" || text[blank] == "{" { text.skip(blank) }
                return
            }
        }
    }
}
