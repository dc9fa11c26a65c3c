package struct JSONError: Error, Equatable, CustomStringConvertible {
    package enum Problem: Equatable, Sendable {
        case expected(String)
        case invalidUTF8, loneSurrogate, duplicateKey, tooDeep, tooLong
    }

    package static let maximumDepth = 32

    package let problem: Problem
    package let offset: Int

    package var description: String { "\(reason) at byte \(offset)" }

    /// The same, for a file that someone will open in an editor.
    package func description(in text: [UInt8]) -> String {
        "line \(1 + text.prefix(offset).count { $0 == UInt8(ascii: "\n") }): \(reason)"
    }

    package var reason: String {
        switch problem {
        case .expected(let what): "expected \(what)"
        case .invalidUTF8: "text that is not UTF-8"
        case .loneSurrogate: "half of a surrogate pair"
        case .duplicateKey: "a key given twice"
        case .tooDeep: "more than \(Self.maximumDepth) levels of nesting"
        case .tooLong: "more than 2 GiB of text"
        }
    }
}
