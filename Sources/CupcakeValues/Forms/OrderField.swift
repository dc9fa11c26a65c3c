import JSON

/// The table of an order's fields. Reading requests, writing replies and records, search, erasure and exports all
/// work from it.
package enum OrderField: Int, CaseIterable, Sendable, CustomStringConvertible {
    case type, quantity, specialRequestEnabled, extraFrosting, addSprinkles
    case name, streetAddress, city, zip, country, note, dueDate
    case items, handover, slot, discount, phone, email, allergies, extras, staffNote

    package var definition: Definition {
        switch self {
        case .type: Definition("type", .flavor, synonyms: "flavor flavour")
        case .quantity: Definition("quantity", .quantity, synonyms: "amount")
        case .specialRequestEnabled:
            Definition(
                "specialRequestEnabled", .flag(.specialRequest), synonyms: "specialRequest specialRequestsEnabled")
        case .extraFrosting: Definition("extraFrosting", .flag(.frosting), synonyms: "frosting")
        case .addSprinkles: Definition("addSprinkles", .flag(.sprinkles), synonyms: "sprinkles extraSprinkles")
        case .extras: Definition("extras", .extras)
        case .name: Definition("name", .text(TextRule(isAlwaysWritten: true)))
        case .streetAddress: Definition("streetAddress", .text(TextRule(isAlwaysWritten: true)), synonyms: "street")
        case .city: Definition("city", .text(TextRule(isAlwaysWritten: true, identifiesPerson: false)))
        case .zip:
            Definition(
                "zip", .text(TextRule(style: .code, isAlwaysWritten: true, identifiesPerson: false)),
                synonyms: "zipCode postcode postalCode")
        case .country:
            Definition("country", .text(TextRule(style: .capitals, isSearched: false, identifiesPerson: false)))
        case .note: Definition("note", .text(TextRule(style: .lines, limit: 500)))
        case .dueDate: Definition("dueDate", .day)
        case .items: Definition("items", .items)
        case .handover: Definition("handover", .handover)
        case .slot: Definition("slot", .slot)
        case .discount: Definition("discount", .discount)
        case .phone:
            Definition("phone", .text(TextRule(style: .phone, limit: 50)))
        case .email: Definition("email", .text(TextRule(style: .email, limit: 254)))
        case .allergies:
            Definition(
                "allergies", .text(TextRule(style: .lines, limit: 500, identifiesPerson: false)))
        case .staffNote: Definition("staffNote", .text(TextRule(style: .lines, limit: 500)))
        }
    }
}

extension OrderField {
    /// One row of the table.
    package struct Definition: Sendable {
        /// The field's name in replies, records and faults.
        package let key: StaticString
        fileprivate let kind: Kind
        private let synonymList: StaticString

        /// The synonyms are separated by spaces.
        fileprivate init(_ key: StaticString, _ kind: Kind, synonyms: StaticString = "") {
            self.key = key
            self.kind = kind
            synonymList = synonyms
        }

        /// Other keys that apps send it under.
        package var synonyms: [String] { synonymList.description.split(separator: " ").map(String.init) }
    }

    package enum Kind: Sendable {
        case flavor, quantity, extras, day, items, handover, slot, discount
        case flag(ItemForm.Flag)
        /// All text is personal: it is kept in `CustomerDetails`, and erasure removes it.
        case text(TextRule)
    }

    package struct TextRule: Sendable {
        package enum Style: Sendable {
            case line
            /// Line breaks are kept.
            case lines
            /// A whole number is taken as its digits.
            case code
            /// It is put in upper case.
            case capitals
            /// It has a few digits.
            case phone
            /// It is an `EmailAddress`.
            case email
        }

        package var style = Style.line
        /// In characters.
        package var limit = 200
        /// Whether an order without it has the member all the same, as empty text. Apps need that to decode a
        /// reply, and erasure needs the room that it leaves in a record.
        package var isAlwaysWritten = false
        package var isSearched = true
        /// False for what many customers share. Erasure looks for the other fields in damaged text.
        package var identifiesPerson = true

        /// One line of up to 200 characters.
        package static var usual: TextRule { TextRule() }
    }

    package var kind: Kind { definition.kind }

    package var isText: Bool {
        if case .text = kind { true } else { false }
    }

    /// The fields that hold text, in the order that they are written.
    package static let textFields: [(field: OrderField, rule: TextRule)] = allCases.compactMap { field in
        guard case .text(let rule) = field.kind else { return nil }
        return (field, rule)
    }

    package init?(key: String) {
        guard let field = Self.allCases.first(where: { $0.description == key }) else { return nil }
        self = field
    }

    /// The field's key.
    package var description: String { definition.key.description }
}

extension OrderField: JSONReadable {
    package static var expectation: String { "one of " + allCases.map(\.description).joined(separator: ", ") }

    package init?(json: JSON) { self.init(key: json.string ?? "") }
}
