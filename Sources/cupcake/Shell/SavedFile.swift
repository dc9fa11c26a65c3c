import CupcakeCore
import JSON
import Posix

extension JSON {
    /// Reads a file that a person saved, or standard input for `-`.
    init(savedAt path: String) throws(Failure) {
        let text: [UInt8]
        do { text = try TextFile.contents(of: path) } catch { throw Failure(.usage, error.description) }
        do { try self.init(parsing: text, lenient: true) } catch {
            throw Failure(
                malformedFile: path, text.isEmpty ? "is empty" : "is not JSON: \(error.description(in: text))")
        }
    }
}

extension Failure {
    init(malformedFile path: String, _ problem: String) {
        self.init(Refusal(.malformed, "\(path == "-" ? "standard input" : path): \(problem)"), json: nil)
    }
}
