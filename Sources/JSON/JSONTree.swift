/// A JSON value that can be compared and edited. It keeps the order of an object's members, and drops those that are null.
package enum JSONTree: Equatable, Sendable {
    package struct Member: Sendable {
        package let key: String
        package var value: JSONTree
    }

    /// Its text, as `JSONWriter` writes it.
    case scalar([UInt8])
    case array([JSONTree])
    case object([Member])

    package static let empty = JSONTree.object([])
    package static let null = JSONTree.scalar(Array("null".utf8))

    package init(_ json: JSON) {
        switch json.kind {
        case .array: self = .array(json.array?.map { JSONTree($0) } ?? [])
        case .object:
            let members = json.members.filter { $0.value.kind != .null }
            self = .object(members.map { Member(key: $0.key.string ?? "", value: JSONTree($0.value)) })
        case .null, .bool, .number, .string:
            self = .scalar(JSONWriter.bytes { if let number = json.int { $0.value(number) } else { $0.value(json) } })
        }
    }

    /// A merge patch keeps its nulls, which say what is to go.
    package init(patch json: JSON) {
        let members = json.members.map { Member(key: $0.key.string ?? "", value: JSONTree(patch: $0.value)) }
        self = json.kind == .object ? .object(members) : JSONTree(json)
    }

    /// None unless it is an object.
    package var members: [Member] {
        if case .object(let members) = self { members } else { [] }
    }

    package var bytes: [UInt8] { JSONWriter.bytes { $0.value(self) } }

    /// The order of an object's members makes no difference.
    package static func == (left: JSONTree, right: JSONTree) -> Bool {
        switch (left, right) {
        case (.scalar(let left), .scalar(let right)): left == right
        case (.array(let left), .array(let right)): left == right
        case (.object, .object): left.valuesByKey == right.valuesByKey
        default: false
        }
    }

    /// The value that these keys lead to. Setting one makes the objects on the way, and setting nil removes it.
    package subscript(path: some Collection<String>) -> JSONTree? {
        get { path.reduce(Optional(self)) { tree, key in tree?.members.first { $0.key == key }?.value } }
        set {
            guard let key = path.first else { return self = newValue ?? .empty }
            var members = members
            let index = members.firstIndex { $0.key == key }
            guard index != nil || newValue != nil else { return }
            if index == nil { members.append(Member(key: key, value: .empty)) }
            let place = index ?? members.count - 1
            members[place].value[Array(path.dropFirst())] = newValue
            if newValue == nil, members[place].value == .empty { members.remove(at: place) }
            self = .object(members)
        }
    }

    /// This value after a JSON Merge Patch (RFC 7396).
    package func patched(with patch: JSON) -> JSONTree {
        guard patch.kind == .object else { return JSONTree(patch) }
        var values = valuesByKey
        var keys = members.map(\.key)
        for (name, change) in patch.members {
            let key = name.string ?? ""
            if values[key] == nil { keys.append(key) }
            values[key] = change.kind == .null ? nil : (values[key] ?? .empty).patched(with: change)
        }
        return .object(keys.compactMap { key in values.removeValue(forKey: key).map { Member(key: key, value: $0) } })
    }

    /// The merge patch that turns this value into the other. It has a null for each member that is to go.
    package func patch(toMake other: JSONTree) -> JSONTree {
        guard case .object = self, case .object = other else { return other }
        let (own, others) = (valuesByKey, other.valuesByKey)
        let removed = members.filter { others[$0.key] == nil }.map { Member(key: $0.key, value: .null) }
        let changed = other.members.filter { own[$0.key] != $0.value }
        return .object(
            changed.map { Member(key: $0.key, value: own[$0.key]?.patch(toMake: $0.value) ?? $0.value) } + removed)
    }

    /// The paths at which the two differ. A path goes into objects, and ends at anything else.
    package func differences(from other: JSONTree) -> [[String]] {
        let (own, others) = (valuesByKey, other.valuesByKey)
        return (members + other.members.filter { own[$0.key] == nil }).flatMap { member -> [[String]] in
            let pair = (own[member.key] ?? .empty, others[member.key] ?? .empty)
            guard case (.object, .object) = pair else { return pair.0 == pair.1 ? [] : [[member.key]] }
            return pair.0.differences(from: pair.1).map { [member.key] + $0 }
        }
    }

    private var valuesByKey: [String: JSONTree] { Dictionary(members.map { ($0.key, $0.value) }) { $1 } }
}

extension JSONWriter {
    package mutating func member(_ name: StaticString, _ tree: JSONTree?) {
        guard let tree else { return }
        key(name)
        value(tree)
    }

    package mutating func value(_ tree: JSONTree) {
        switch tree {
        case .scalar(let text):
            value(encoded: text)
        case .array(let elements):
            array { writer in
                for element in elements { writer.value(element) }
            }
        case .object(let members):
            object { writer in
                for member in members {
                    writer.key(text: member.key)
                    writer.value(member.value)
                }
            }
        }
    }
}
