import CupcakeProtocol
import CupcakeValues
import JSON
import Posix

/// Why a settings file cannot be used: a line for each fault.
package struct UnusableSettings: Error {
    package let lines: [String]
}

/// Reads a file of JSON that people write, which may have comments and trailing commas. `read` makes the settings of it.
package func readSettingsFile<Value>(_ path: String, _ read: (JSON) throws(Refusal) -> Value) throws(UnusableSettings)
    -> Value
{
    let text: [UInt8]
    do { text = try TextFile.contents(of: path) } catch { throw UnusableSettings(lines: [error.description]) }
    let json: JSON
    do { json = try JSON(parsing: text, lenient: true) } catch {
        let advice = text.allSatisfy { $0 <= 0x20 } ? "; the file is empty, so write {} or [] in it" : ""
        throw UnusableSettings(lines: ["\(path): \(error.description(in: text))\(advice)"])
    }
    do { return try read(json) } catch {
        let faults = error.fields.isEmpty ? [error.message] : error.fields.prefix(20).map(\.description)
        throw UnusableSettings(lines: faults.map { "\(path): \($0)" })
    }
}

/// The kinds of value that any program's settings have.
extension Fields {
    /// An object that may have no unknown keys.
    package mutating func section(_ key: StaticString, _ read: (inout Fields) -> Void) {
        nested(raw(key), at: "\(key)") {
            read(&$0)
            $0.refuseUnknownKeys()
        }
    }

    /// A list of objects that may have no unknown keys.
    package mutating func list<Value>(_ key: StaticString, count: ClosedRange<Int>, _ read: (inout Fields) -> Value?)
        -> [Value]?
    {
        let list = raw(key)
        if let found = list?.array?.count, !count.contains(found) {
            fault("\(key)", .outOfRange, "must have from \(count.lowerBound) to \(count.upperBound) entries")
            return nil
        }
        return objects(list, at: "\(key)") { fields in
            defer { fields.refuseUnknownKeys() }
            return read(&fields)
        }
    }

    package mutating func path(_ key: StaticString, in directory: String) -> String? {
        guard let path: String = optional(key) else { return nil }
        if path.isEmpty || path.utf8.contains(0) { fault("\(key)", .badFormat, "must be a path, or null") }
        if path.hasPrefix("~/") { fault("\(key)", .badFormat, "cannot start with ~, which only a shell expands") }
        return Path.absolute(path, from: directory)
    }
}
