import CupcakeCore
import CupcakeProtocol

/// What a column of a table, or a key of a JSON object, stands for.
enum Column: Equatable {
    case field(OrderField)
    case key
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

    /// A sheet of one's own may have a `status` or an `id` too, which then means nothing here.
    func isUsed(inExport isExport: Bool) -> Bool {
        switch self {
        case .field, .key, .skipped: true
        case .id, .status, .placedAt, .erased, .derived: isExport
        case .unused: false
        }
    }

    /// Without the punctuation and line breaks of a heading such as "Extra frosting?".
    private static func plain(_ name: String) -> String { name.lowercased().filter { $0.isLetter || $0.isNumber } }
}
