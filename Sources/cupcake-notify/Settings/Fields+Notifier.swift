import CupcakeProtocol
import CupcakeValues
import Curl
import Posix
import SettingsFile

/// The kinds of value that the notifier's settings have. No fault quotes a value, since it may be a secret.
extension Fields {
    /// Text from which `read` makes a value. The fault says that it must be the `expectation`.
    mutating func value<Value>(
        _ key: StaticString, _ expectation: String, required: Bool = false, _ read: (String) -> Value?
    ) -> Value? {
        guard let member = raw(key) else {
            if required { fault("\(key)", .required, "is required: \(expectation)") }
            return nil
        }
        let value = member.string.flatMap { $0.isEmpty || $0.hasControlCharacter ? nil : read($0) }
        if value == nil { fault("\(key)", .badFormat, "must be \(expectation)") }
        return value
    }

    mutating func url(_ key: StaticString, schemes: [String], required: Bool = false) -> ServerURL? {
        let starts = schemes.map { $0 + "://" }
        return value(key, "a URL that starts with \(starts.joined(separator: " or "))", required: required) { text in
            starts.contains(where: text.lowercased().hasPrefix) ? Libcurl.parse(text) : nil
        }
    }

    /// Reads the file that the key names.
    mutating func file(_ key: StaticString, in directory: String, limit: Int, required: Bool = false) -> (
        path: String, text: String
    )? {
        guard let path = path(key, in: directory) else {
            if required { fault("\(key)", .required, "is required: the path of a file") }
            return nil
        }
        do { return (path, String(decoding: try TextFile.contents(of: path, limit: limit), as: UTF8.self)) } catch {
            // People paste the secret itself here by mistake.
            fault("\(key)", .badFormat, error.description.replacing(path, with: "the file that it names"))
            return nil
        }
    }

    /// Reads the keys that a webhook and the mail server have in common.
    mutating func server(schemes: [String], in directory: String, usualTimeoutSeconds: Int) -> Server? {
        let url = url("url", schemes: schemes, required: true)
        let certificates = file("caFile", in: directory, limit: 4 << 20)
        if certificates?.text.contains("-----BEGIN ") == false {
            fault("caFile", .badFormat, "must hold certificates in PEM form")
        }
        let timeoutSeconds = number("timeoutSeconds", in: 1...600) ?? usualTimeoutSeconds
        return url.map { Server(url: $0, caFile: certificates?.path, timeoutSeconds: timeoutSeconds) }
    }
}

extension StringProtocol {
    var hasControlCharacter: Bool { unicodeScalars.contains { $0.properties.generalCategory == .control } }
}
