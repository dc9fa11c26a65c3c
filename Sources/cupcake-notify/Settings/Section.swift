import Curl
import ProgramSupport
import SystemCalls

/// One object of the settings file. It gathers faults, and never quotes a value, which may be a secret.
struct Section {
    private let members: [String: JSONValue]
    /// What stands before its keys in a message, such as `webhooks[0].`.
    private let prefix: String
    /// Relative paths start here. It is empty, or ends with a slash.
    private let directory: String
    private var knownKeys: [String] = []
    private(set) var faults: [String] = []

    init(_ members: [String: JSONValue], prefix: String = "", directory: String) {
        self.members = members
        self.prefix = prefix
        self.directory = directory
    }

    mutating func fault(_ key: String, _ message: String) { faults.append("\(prefix)\(key): \(message)") }

    /// Whether the key is there. As in the daemon's settings, null counts as absent.
    func has(_ key: String) -> Bool {
        if case .null = members[key] ?? .null { false } else { true }
    }

    /// Returns nil if the key is absent, or if `read` does, which is a fault.
    mutating func value<Value>(
        _ key: String, _ expectation: String, required: Bool = false, _ read: (JSONValue) -> Value?
    ) -> Value? {
        knownKeys.append(key)
        guard has(key), let member = members[key] else {
            if required { fault(key, "is required, and must be \(expectation)") }
            return nil
        }
        let value = read(member)
        if value == nil { fault(key, "must be \(expectation)") }
        return value
    }

    mutating func text<Value>(
        _ key: String, _ expectation: String, required: Bool = false, _ read: (String) -> Value? = { $0 }
    ) -> Value? {
        value(key, expectation, required: required) {
            guard case .text(let text) = $0, !text.isEmpty, !text.hasControlCharacter else { return nil }
            return read(text)
        }
    }

    mutating func bool(_ key: String) -> Bool? {
        value(key, "true or false") { if case .bool(let bool) = $0 { bool } else { nil } }
    }

    mutating func number(_ key: String, in range: ClosedRange<Int>) -> Int? {
        value(key, "a whole number from \(range.lowerBound) to \(range.upperBound)") {
            guard case .number(let number) = $0, let whole = Int(exactly: number), range.contains(whole) else {
                return nil
            }
            return whole
        }
    }

    mutating func list(_ key: String) -> [JSONValue]? {
        value(key, "a list in [ ]") { if case .list(let list) = $0 { list } else { nil } }
    }

    mutating func url(_ key: String, schemes: [String], required: Bool = false) -> ServerURL? {
        let starts = schemes.map { $0 + "://" }
        return text(key, "a URL that starts with \(starts.joined(separator: " or "))", required: required) { text in
            starts.contains(where: text.lowercased().hasPrefix) ? ServerURL(text) : nil
        }
    }

    /// Reads the file that the key names.
    mutating func file(_ key: String, maxBytes: Int, required: Bool = false) -> (path: String, text: String)? {
        guard let name: String = text(key, "the path of a file", required: required) else { return nil }
        let path = name.hasPrefix("/") ? name : directory + name
        // The faults leave the path out, since people paste the secret itself here by mistake.
        do {
            if let text = try readTextFile(path, maxBytes: maxBytes) { return (path, text) }
            fault(key, "names a file that is not UTF-8; save it in that encoding")
        } catch {
            fault(key, "cannot read the file that it names: \(error)")
        }
        return nil
    }

    /// Reads the keys that a webhook and the mail server have in common.
    mutating func server(schemes: [String]) -> Server? {
        let url = url("url", schemes: schemes, required: true)
        let certificates = file("caFile", maxBytes: 4 << 20)
        if certificates?.text.contains("-----BEGIN ") == false { fault("caFile", "must hold certificates in PEM form") }
        let timeoutSeconds = number("timeoutSeconds", in: 1...600) ?? 30
        return url.map { Server(url: $0, caFile: certificates?.path, timeoutSeconds: timeoutSeconds) }
    }

    /// Reads an object within this one, whose faults become this one's.
    mutating func section<Value>(_ json: JSONValue, at key: String, _ read: (inout Section) -> Value?) -> Value? {
        guard case .object(let members) = json else {
            fault(key, "must be an object in { }")
            return nil
        }
        var inner = Section(members, prefix: "\(prefix)\(key).", directory: directory)
        let value = read(&inner)
        inner.refuseUnknownKeys()
        faults += inner.faults
        return value
    }

    /// Call it after every key has been read.
    mutating func refuseUnknownKeys() {
        for key in members.keys.sorted() where !knownKeys.contains(key) {
            let printable = key.hasControlCharacter ? key.debugDescription : key
            fault(printable, "is not a setting; here there are \(knownKeys.joined(separator: ", "))")
        }
    }
}

extension StringProtocol {
    var hasControlCharacter: Bool { unicodeScalars.contains { $0.properties.generalCategory == .control } }
}
