import Posix

/// A file of orders in any of the formats, which its content tells apart.
struct OrderFile {
    private enum Reader {
        case table(TableReader)
        case objects(ObjectReader)
    }

    let name: String
    private let text: TextCursor
    private let size: Int
    private var reader: Reader

    /// `-` is standard input.
    init(_ path: String) throws(ImportError) {
        do {
            let file = try File.input(path)
            (name, size, text) = (file.path, try file.size(), try TextCursor(file))
        } catch { throw ImportError(error.description) }
        let isWorkbook = text.has("PK\u{3}\u{4}") || text.has("ÐÏ\u{11}à")
        guard !isWorkbook else { throw ImportError("\(name) is a workbook or an archive; save the sheet as CSV") }
        reader = ObjectReader(text).map(Reader.objects) ?? .table(TableReader(text))
        if let failure = text.failure { throw ImportError(failure.description) }
        guard header?.names.isEmpty != true else {
            throw ImportError("\(name) has no header and no orders; check that it is the right file")
        }
    }

    /// Only a table has one.
    var header: (names: [String], line: Int)? {
        if case .table(let table) = reader { (table.header, table.headerLine) } else { nil }
    }

    /// Nil for a pipe, whose size is unknown.
    var fractionRead: Double? { size > 0 ? min(1, Double(text.bytesRead) / Double(size)) : nil }

    mutating func next() throws(ImportError) -> Row? {
        let row: Row?
        switch reader {
        case .table(let table):
            row = table.next()
        case .objects(var objects):
            row = objects.next()
            reader = .objects(objects)
        }
        // A row that a failed read cut short must not pass for a whole one.
        if let failure = text.failure { throw ImportError(failure.description) }
        return row
    }
}
