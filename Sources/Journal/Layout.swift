import Posix

/// Where things are in a data directory.
package enum Layout {
    package static let journal = "journal"
    /// Bytes that were cut from the journal, and whatever a restore replaced.
    package static let setAside = "set-aside"
    package static let marker = "newest-segment"

    static let mostSegments = 99_999_999

    package static func segment(_ number: Int) -> String {
        let digits = String(number)
        return "\(journal)/\(String(repeating: "0", count: max(8 - digits.count, 0)))\(digits).jsonl"
    }

    static func segmentNumber(of name: String) -> Int? {
        Int(name.prefix(8)).flatMap { $0 > 0 && segment($0) == "\(journal)/\(name)" ? $0 : nil }
    }
}

extension Disk {
    /// Keeps bytes under a name that no earlier ones have, and returns their path.
    func setAside(_ bytes: ArraySlice<UInt8>, as name: String) throws(SystemError) -> String {
        let path = try freshPathAside(name)
        try replace(path, with: Array(bytes))
        return "\(location)/\(path)"
    }

    package func freshPathAside(_ name: String) throws(SystemError) -> String {
        try makeDirectory(Layout.setAside)
        try syncDirectory(".")
        let counts = try names(in: Layout.setAside).compactMap { Int32($0.prefix { $0 != "-" }) }
        return "\(Layout.setAside)/\(Int(counts.max() ?? 0) + 1)-\(name)"
    }
}

package enum JournalError: Error, CustomStringConvertible {
    case system(SystemError)
    /// Says where, and what is wrong there.
    case damaged(String)
    /// Says where.
    case newerFormat(String)
    /// A file that is named like a segment, but cannot be one.
    case strayFile(String)

    package var description: String {
        switch self {
        case .system(let error): error.description
        case .damaged(let what): "the journal is damaged: \(what)"
        case .newerFormat(let place): "\(place) was written by a newer version; install that version again"
        case .strayFile(let path): "\(path) does not follow the journal's other segments; move it away"
        }
    }
}

/// Lets a system call's failure pass as the journal's.
package func journaling<Value>(_ body: () throws(SystemError) -> Value) throws(JournalError) -> Value {
    do { return try body() } catch { throw .system(error) }
}
