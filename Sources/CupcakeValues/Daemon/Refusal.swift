/// The daemon's answer to a request that it would not or could not carry out.
public struct Refusal: Error, Equatable, Sendable, CustomStringConvertible {
    /// A kind of refusal. It is not an enum, so that a later daemon can add a code.
    public struct Code: RawRepresentable, Hashable, Sendable {
        /// The code as the protocol writes it.
        public let rawValue: String

        /// A code by its name in the protocol.
        public init(rawValue: String) { self.rawValue = rawValue }

        /// The request is not a JSON object.
        public static let malformed = Code(rawValue: "malformed")
        /// The request is beyond a limit on size, depth or frames.
        public static let tooLarge = Code(rawValue: "too_large")
        /// The daemon has no such operation.
        public static let unknownOperation = Code(rawValue: "unknown_op")
        /// There is no such order, resort or sandwich.
        public static let notFound = Code(rawValue: "not_found")
        /// This caller may not do that.
        public static let forbidden = Code(rawValue: "forbidden")
        /// Some fields are wrong, and `fields` lists them.
        public static let invalid = Code(rawValue: "invalid")
        /// The request does not fit what has happened since, or its key belongs to another order.
        public static let conflict = Code(rawValue: "conflict")
        /// Overloaded. Nothing was done.
        public static let busy = Code(rawValue: "busy")
        /// Storage is failing. The outcome is unknown.
        public static let unavailable = Code(rawValue: "unavailable")

        package static let all = [
            malformed, tooLarge, unknownOperation, notFound, forbidden, invalid, conflict, busy, unavailable,
        ]
    }

    /// What kind of refusal it is.
    public let code: Code
    /// What is wrong and what to do, for a person.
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

    /// For a request that would make something grow beyond its limit.
    package init(limitOn field: String, _ message: String) {
        self.init(faults: [FieldFault(field, .limitReached, message)])
    }

    /// Whether the same request, with the same key, may succeed later.
    public var isRetryable: Bool { code == .busy || code == .unavailable }

    /// The message.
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
        case notOffered = "not_offered"
        case belowMinimum = "below_minimum"
    }

    /// The field's name, such as `zip`.
    public let field: String
    /// What kind of fault it is, such as `required`.
    public let code: String
    /// What is wrong, in words that follow the field's name.
    public let message: String

    package init(field: String, code: String, message: String) {
        self.field = field
        self.code = code
        self.message = message
    }

    package init(_ field: String, _ kind: Kind, _ message: String) {
        self.init(field: field, code: kind.rawValue, message: message)
    }

    /// The field and the message.
    public var description: String { "\(field): \(message)" }
}

/// A consequence of a request that was carried out as asked, such as a slot that an override has overfilled.
public struct Warning: Equatable, Sendable, CustomStringConvertible {
    /// The key that it is about.
    public let field: String
    /// What came of it, in words that follow the key.
    public let message: String

    package init(field: String, message: String) {
        self.field = field
        self.message = message
    }

    /// The field and the message.
    public var description: String { "\(field): \(message)" }
}
