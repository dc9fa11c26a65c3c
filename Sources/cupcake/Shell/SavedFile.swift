import Arguments
import CupcakeValues
import JSON
import Posix

extension Option {
    static let encoding = Option(
        "encoding", value: "NAME", help: "The file's text encoding, such as windows-1250, if it is not UTF-8")
}

extension Invocation {
    /// Returns the value of `--encoding`, after checking that it names an encoding.
    func encoding() throws(UsageError) -> String? {
        try value(.encoding, expected: "an encoding that `iconv --list` names, such as windows-1250") {
            TextFile.isEncoding($0) ? $0 : nil
        }
    }
}

extension JSON {
    /// Reads a file that a person saved, or standard input for `-`.
    init(savedAt path: String, encoding: String? = nil) throws(CommandError) {
        let text: [UInt8]
        do {
            let file = try File.input(path)
            text = try TextFile.decode(file.readAll(limit: 16 << 20), encoding: encoding, path: file.path)
        } catch {
            guard error.isUndecodableText else { throw CommandError(.usage, error.description) }
            throw CommandError(Refusal(.malformed, error.description), json: nil)
        }
        do { try self.init(parsing: text, lenient: true) } catch {
            throw CommandError(
                malformedFile: path, text.isEmpty ? "is empty" : "is not JSON: \(error.description(in: text))")
        }
    }
}

extension CommandError {
    init(malformedFile path: String, _ problem: String) {
        self.init(Refusal(.malformed, "\(path == "-" ? "standard input" : path): \(problem)"), json: nil)
    }
}
