/// The daemon's answer to a request that it would not or could not carry out.
public struct Refusal: Error, Equatable, Sendable, CustomStringConvertible {
    /// Not an enum, so that a later daemon can add a code.
    public struct Code: RawRepresentable, Hashable, Sendable {
        public let rawValue: String

        public init(rawValue: String) { self.rawValue = rawValue }

        public static let malformed = Code(rawValue: "malformed")
        public static let tooLarge = Code(rawValue: "too_large")
        public static let unknownOperation = Code(rawValue: "unknown_op")
        public static let notFound = Code(rawValue: "not_found")
        public static let forbidden = Code(rawValue: "forbidden")
        public static let invalid = Code(rawValue: "invalid")
        public static let conflict = Code(rawValue: "conflict")
        /// Overloaded. Nothing was done.
        public static let busy = Code(rawValue: "busy")
        /// Storage is failing. The outcome is unknown.
        public static let unavailable = Code(rawValue: "unavailable")

        package static let all = [
            malformed, tooLarge, unknownOperation, notFound, forbidden, invalid, conflict, busy, unavailable,
        ]
    }

    public let code: Code
    public let message: String
    /// For `invalid`, every fault.
    public let fields: [FieldFault]

    package init(_ code: Code, _ message: String, fields: [FieldFault] = []) {
        self.code = code
        self.message = message
        self.fields = fields
    }

    package init(faults: [FieldFault]) {
        self.init(.invalid, faults.map(\.description).joined(separator: "; "), fields: faults)
    }

    /// Whether the same request, with the same key, may succeed later.
    public var isRetryable: Bool { code == .busy || code == .unavailable }

    public var description: String { message }
}

/// What is wrong with one field.
public struct FieldFault: Error, Equatable, Sendable, CustomStringConvertible {
    package enum Kind: String {
        case required
        case wrongType = "wrong_type"
        case outOfRange = "out_of_range"
        case tooLong = "too_long"
        case controlCharacter = "control_character"
        case badFormat = "bad_format"
        case unknownValue = "unknown_value"
        case unknownField = "unknown_field"
        case disagreement
        case limitReached = "limit_reached"
        case soldOut = "sold_out"
        case tooEarly = "too_early"
        case closed, full
        case overCapacity = "over_capacity"
        case outsideZone = "outside_zone"
    }

    public let field: String
    public let code: String
    public let message: String

    package init(field: String, code: String, message: String) {
        self.field = field
        self.code = code
        self.message = message
    }

    package init(_ field: String, _ kind: Kind, _ message: String) {
        self.init(field: field, code: kind.rawValue, message: message)
    }

    public var description: String { "\(field): \(message)" }
}

/// Something in a request that was skipped or changed, without stopping it.
public struct Warning: Equatable, Sendable, CustomStringConvertible {
    public let field: String
    public let message: String

    package init(field: String, message: String) {
        self.field = field
        self.message = message
    }

    public var description: String { "\(field): \(message)" }
}
