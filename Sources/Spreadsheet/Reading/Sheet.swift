import JSON
import Parsing
import Posix

/// A file of orders as headings and rows. Its content decides whether it is a workbook, a table or JSON.
struct Sheet {
    enum Value {
        /// A table's cell, trimmed.
        case cell(String)
        case json(JSON)

        /// The value's text, or else its JSON.
        var written: String {
            switch self {
            case .cell(let text): text
            case .json(let json): json.string ?? String(decoding: json.source, as: UTF8.self)
            }
        }
    }

    /// A value that is not empty, and the index of its heading.
    typealias FilledCell = (heading: Int, value: Value)

    struct Row {
        let line: Int
        /// Where the row is in the file, such as "line 7".
        let place: String
        let cells: Result<[FilledCell], InputError>
    }

    static let largestSize = 128 << 20
    private static let mostRows = 200_000
    private static let mostValues = 8_000_000
    private static let mostHeadings = 1000

    let name: String
    /// A table's header, or the keys of JSON objects.
    var headings: [String] = []
    /// The line of a table's header. JSON has none.
    var headerLine: Int?
    /// Whether damage has kept part of the file from being read.
    var isIncomplete = false
    private(set) var rows: [Row] = []
    private var valueCount = 0

    /// Reads the file, or standard input for `-`. `meaning` tells a table's header from a title above it.
    init(_ options: ImportOptions, meaning: (String) -> Column?) async throws {
        let file = try File.input(options.path)
        let bytes = try file.readAll(limit: Self.largestSize)
        if Workbook.isOne(bytes) {
            let table = try await Workbook.csv(of: bytes, name: file.path, sheet: options.sheetName)
            try self.init(name: file.path, text: table, meaning: meaning)
            return
        }
        guard options.sheetName == nil else { throw InputError("\(file.path) is no workbook, so leave out --sheet") }
        let text = try TextFile.decode(bytes, encoding: options.encoding, path: file.path)
        try self.init(name: file.path, text: text, meaning: meaning)
    }

    init(name: String, text: [UInt8], meaning: (String) -> Column?) throws(InputError) {
        self.name = name
        let cursor = TextCursor(text)
        if var objects = ObjectReader(cursor) {
            try objects.read(into: &self)
        } else {
            try TableReader(cursor, meaning: meaning).read(into: &self)
        }
    }

    /// The cells of all the rows that could be read.
    var cells: some Collection<FilledCell> { rows.lazy.flatMap { (try? $0.cells.get()) ?? [] } }

    var headerPlace: String { headerLine.map { " in its header on line \($0)" } ?? "" }

    mutating func add(_ row: Row) throws(InputError) {
        rows.append(row)
        valueCount += (try? row.cells.get().count) ?? 0
        guard rows.count <= Self.mostRows, valueCount <= Self.mostValues, headings.count <= Self.mostHeadings else {
            throw InputError(
                "\(name) has over \(Self.mostRows) rows, \(Self.mostHeadings) columns or \(Self.mostValues) values; "
                    + "split the file")
        }
    }
}
