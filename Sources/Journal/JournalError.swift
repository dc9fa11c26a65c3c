import Posix

package enum JournalError: Error, CustomStringConvertible {
    case system(SystemError)
    /// The text says where, and what is wrong there.
    case damaged(String)
    /// The text names the file, and the line if there is one.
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

/// Turns a `SystemError` into a `JournalError`.
package func journaling<Value>(_ body: () throws(SystemError) -> Value) throws(JournalError) -> Value {
    do { return try body() } catch { throw .system(error) }
}
