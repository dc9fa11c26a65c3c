import CupcakeCore
import CupcakeProtocol

/// What a column of a table, or a key of a JSON object, stands for.
enum Column: Equatable {
    case field(OrderField)
    case key, expectedTotal
    /// What an export says of an order beyond what was ordered.
    case id, status, placedAt, erased, derived
    /// Noise in an app's encoded order.
    case skipped
    case unused

    /// Headings that are usual in a sheet, though no app sends them.
    private static let headings: [String: Column] = [
        "qty": .field(.quantity), "customername": .field(.name), "notes": .field(.note), "due": .field(.dueDate),
        "deliverydate": .field(.dueDate), "key": .key, "id": .id, "status": .status, "placedat": .placedAt,
        "erased": .erased, "number": .derived, "currency": .derived, "totalcents": .derived, "price": .derived,
        "expectedtotalcents": .expectedTotal,
    ]

    /// A name that every daemon knows.
    init?(standard name: String) {
        switch Spellings.standard[name] ?? Spellings.standard[Self.plain(name)] {
        case .field(let field): self = .field(field)
        case .address: self = .field(.streetAddress)
        case .skipped: self = .skipped
        case .wrapper, .delivery, nil: return nil
        }
    }

    /// A name that the daemon does not know.
    init(heading name: String) { self = Self.headings[Self.plain(name)] ?? .unused }

    var field: OrderField? {
        if case .field(let field) = self { field } else { nil }
    }

    /// A row's columns. A sheet of one's own may have a `status`, an `id` or a `placedAt` too, which are then unused.
    static func settled(_ columns: [Column], by cells: Row.Cells) -> [Column] {
        func text(_ column: Column) -> String? { columns.firstIndex(of: column).flatMap { cells[$0].value.text } }
        // A spreadsheet may have rewritten the time, but not the id. A row that was added to an export has neither.
        var secret = text(.id)?.split(separator: "-").last ?? ""
        let hasOrderID = secret.withUTF8(Token.init(hex:)) != nil
        if let time = text(.placedAt), time.isEmpty || Timestamp(time) != nil || hasOrderID { return columns }
        return columns.map { [.id, .status, .placedAt, .erased, .derived].contains($0) ? .unused : $0 }
    }

    /// Without the punctuation and line breaks of a heading such as "Extra frosting?".
    private static func plain(_ name: String) -> String { name.lowercased().filter { $0.isLetter || $0.isNumber } }
}
