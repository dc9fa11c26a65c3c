/// Any JSON value, so that a file can be checked key by key and all its faults named at once.
enum JSONValue: Decodable {
    case null
    case bool(Bool)
    case number(Double)
    case text(String)
    case list([JSONValue])
    case object([String: JSONValue])

    init(from decoder: any Decoder) throws {
        let container = try decoder.singleValueContainer()
        func read<Value: Decodable>(_ make: (Value) -> JSONValue) throws -> JSONValue? {
            do { return make(try container.decode(Value.self)) } catch DecodingError.typeMismatch { return nil }
        }
        if container.decodeNil() {
            self = .null
        } else {
            self =
                try read(Self.bool) ?? read(Self.text) ?? read(Self.list) ?? read(Self.object)
                ?? .number(container.decode(Double.self))
        }
    }
}
