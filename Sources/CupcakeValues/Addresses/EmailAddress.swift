/// One address that can be mailed. It can stand as it is in an SMTP command and in a header.
package struct EmailAddress: Sendable {
    package static let expectation = "one email address, such as name@example.com"

    package let localPart: String
    /// As it was written, so it may have accents.
    package let domain: String

    /// Mail from elsewhere cannot reach a domain of one label, such as `localhost`. An administrator may still name one.
    package init?(_ text: String, allowsLocalDomain: Bool = false) {
        let parts = text.unicodeScalars.split(separator: "@", omittingEmptySubsequences: false).map(String.init)
        guard parts.count == 2, text.utf8.count <= 254, parts[0].utf8.count <= 64,
            Self.words(in: parts[0], allowing: "!#$%&'*+-/=?^_`{|}~") != nil,
            // Mail programs decode what follows `=?`, and would show another address than the one that was used.
            !parts[0].contains("=?"),
            let labels = Self.words(in: parts[1], allowing: "-"), labels.allSatisfy(Self.isLabel),
            labels.count > 1 || allowsLocalDomain, labels.last?.allSatisfy(\.isNumber) == false
        else { return nil }
        localPart = parts[0]
        domain = parts[1]
    }

    /// The words between the dots. Nil if one is empty, or has anything but letters, digits and that punctuation.
    private static func words(in text: String, allowing punctuation: String) -> [String]? {
        func isAllowed(_ scalar: Unicode.Scalar) -> Bool {
            let isLetterOrDigit =
                scalar.properties.isIDContinue && scalar != "_" && !scalar.properties.isDefaultIgnorableCodePoint
            return isLetterOrDigit || punctuation.unicodeScalars.contains(scalar)
        }
        let words = text.unicodeScalars.split(separator: ".", omittingEmptySubsequences: false)
        return words.allSatisfy { !$0.isEmpty && $0.allSatisfy(isAllowed) } ? words.map(String.init) : nil
    }

    private static func isLabel(_ label: String) -> Bool {
        label.utf8.count <= 63 && label.first != "-" && label.last != "-"
    }
}
