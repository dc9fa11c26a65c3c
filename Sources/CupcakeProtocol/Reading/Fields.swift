import CupcakeValues
import JSON

/// Reads one object's members and gathers every fault, so that a message can name them all at once.
package struct Fields {
    /// A request can hold thousands of unknown keys. Its refusal names only this many.
    package static let mostUnknownKeys = 20

    package let json: JSON
    private let path: String
    private var known: [StaticString] = []
    private var found = 0
    package var faults: [FieldFault] = []

    /// `path`, such as `menu.`, is put before the names in faults.
    package init(_ json: JSON, path: String = "") {
        self.json = json
        self.path = path
        known.reserveCapacity(16)
    }

    package mutating func fault(_ key: String, _ kind: FieldFault.Kind, _ message: String) {
        if !faults.contains(where: { $0.field == path + key }) { faults.append(FieldFault(path + key, kind, message)) }
    }

    /// The member, not yet read as any type.
    package mutating func raw(_ key: StaticString) -> JSON? {
        known.append(key)
        let value = json[key]
        if value != nil { found += 1 }
        return value
    }

    package mutating func optional<Value: JSONReadable>(_ key: StaticString, as: Value.Type = Value.self) -> Value? {
        guard let member = raw(key) else { return nil }
        if let value = Value(json: member) { return value }
        fault("\(key)", member.kind == .string ? .badFormat : .wrongType, "must be \(Value.expectation)")
        return nil
    }

    package mutating func required<Value: JSONReadable>(_ key: StaticString, as: Value.Type = Value.self) -> Value? {
        let value: Value? = optional(key)
        if value == nil { fault("\(key)", .required, "is required: \(Value.expectation)") }
        return value
    }

    package mutating func number(_ key: StaticString, in range: ClosedRange<Int>, required: Bool = false) -> Int? {
        guard let value: Int = required ? self.required(key) : optional(key) else { return nil }
        if range.contains(value) { return value }
        let bounds =
            range.upperBound == .max
            ? "at least \(range.lowerBound)" : "from \(range.lowerBound) to \(range.upperBound)"
        fault("\(key)", .outOfRange, "must be \(bounds)")
        return nil
    }

    /// Text that people typed, cleaned. Blank text is absent.
    package mutating func text(
        _ key: StaticString, limit: Int = 200, required: Bool = false, keepingLineBreaks: Bool = false
    ) -> String? {
        do {
            let text = try Text.cleaned(
                optional(key) ?? "", field: path + "\(key)", limit: limit, keepingLineBreaks: keepingLineBreaks)
            if !text.isEmpty { return text }
            if required { fault("\(key)", .required, "is required and must not be blank") }
        } catch { faults.append(error) }
        return nil
    }

    /// The name of a user or a client.
    package mutating func name(_ key: StaticString, required: Bool = false) -> String? {
        guard let name: String = required ? self.required(key) : optional(key) else { return nil }
        if Text.isName(name) { return name }
        fault("\(key)", .badFormat, Text.nameRule)
        return nil
    }

    /// Reads an object within this one, whose faults become this one's.
    @discardableResult
    package mutating func nested<Value>(_ value: JSON?, at key: String, _ read: (inout Fields) -> Value?) -> Value? {
        guard let value else { return nil }
        guard value.kind == .object else {
            fault(key, .wrongType, "must be an object in { }")
            return nil
        }
        var inner = Fields(value, path: "\(path)\(key).")
        defer { faults += inner.faults }
        return read(&inner)
    }

    /// Reads a list of objects, or nil if there is no list.
    package mutating func objects<Value>(_ list: JSON?, at key: String, _ read: (inout Fields) -> Value?) -> [Value]? {
        guard let list else { return nil }
        guard let elements = list.array else {
            fault(key, .wrongType, "must be a list in [ ]")
            return nil
        }
        return elements.enumerated().compactMap { nested($1, at: "\(key)[\($0)]", read) }
    }

    /// Refuses every member that nothing has asked for. A mistyped key in a file would leave a default in force.
    package mutating func refuseUnknownKeys() {
        for name in unknownKeys(passingOver: { _ in false }) {
            fault(name, .unknownField, "is not a known key; the nearest is \(path)\(nearestKey(to: name))")
        }
    }

    /// Refuses a `null` at any depth, except under these keys.
    package mutating func refuseNulls(except allowed: Set<String>) {
        for (key, value) in json.members {
            let name = key.string ?? ""
            if value.kind == .null, !allowed.contains(name) {
                fault(name, .wrongType, "cannot be null; give a value, or leave the key out to have its default")
            }
            let elements = value.array?.enumerated().map { ("\(name)[\($0)]", $1) } ?? [(name, value)]
            for (place, inner) in elements where inner.kind == .object {
                var fields = Fields(inner, path: "\(path)\(place).")
                fields.refuseNulls(except: allowed)
                faults += fields.faults.filter { new in !faults.contains { $0.field == new.field } }
            }
        }
    }

    /// Refuses the members of a request that nothing has asked for, except those that ask for nothing themselves.
    /// `rightPlace` says where a member belongs, if it is known elsewhere.
    package mutating func refuseUnusedMembers(rightPlace: (String) -> String? = { _ in nil }) {
        guard json.members.count(where: { $0.value.kind != .null }) > found else { return }
        for name in unknownKeys(passingOver: \.asksForNothing) {
            let choices = known.map(\.description).joined(separator: ", ")
            let advice = "is not known here; the nearest is \(nearestKey(to: name)), among \(choices)"
            fault(name, .unknownField, rightPlace(name) ?? advice)
        }
    }

    private func unknownKeys(passingOver isPassedOver: (JSON) -> Bool) -> [String] {
        let names = known.map(\.description)
        let keys: [String] = json.members.compactMap { isPassedOver($0.value) ? nil : $0.key.string }
        return keys.filter { !names.contains($0) }.prefix(Self.mostUnknownKeys).map(Text.excerpt)
    }

    private func nearestKey(to name: String) -> String { Text.nearest(to: name, among: known.map(\.description)) }
}

extension JSON {
    /// Whether the value is `null`, `false`, `""`, `[]` or `{}`. Passing over such a member loses nothing.
    package var asksForNothing: Bool {
        switch kind {
        case .null: true
        case .bool: bool == false
        case .number: false
        case .string: withUTF8(\.isEmpty)
        case .array: array?.isEmpty == true
        case .object: !members.contains { _ in true }
        }
    }
}
