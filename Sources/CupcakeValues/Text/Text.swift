import JSON

/// The rules for text that people type.
package enum Text {
    /// Trims the ends and turns tabs and line breaks into spaces. Blank text becomes empty.
    package static func cleaned(
        _ text: String, field: @autoclosure () -> String, limit: Int, keepingLineBreaks: Bool = false
    ) throws(FieldFault) -> String {
        if text.utf8.withContiguousStorageIfAvailable({ isClean($0, limit: limit) }) == true { return text }
        return try cleanedScalarByScalar(text, field: field(), limit: limit, keepingLineBreaks: keepingLineBreaks)
    }

    private static func cleanedScalarByScalar(_ text: String, field: String, limit: Int, keepingLineBreaks: Bool)
        throws(FieldFault) -> String
    {
        var scalars: [Unicode.Scalar] = []
        var previous: Unicode.Scalar?
        for scalar in trimmed(Array(text.unicodeScalars)) {
            defer { previous = scalar }
            switch scalar {
            case "\n" where previous == "\r": continue
            case "\n", "\r", "\u{85}", "\u{2028}", "\u{2029}": scalars.append(keepingLineBreaks ? "\n" : " ")
            case "\t": scalars.append(" ")
            case _ where scalar.properties.generalCategory == .control:
                throw FieldFault(field, .controlCharacter, "contains a control character; remove it")
            default: scalars.append(scalar)
            }
        }
        let result = String(String.UnicodeScalarView(scalars))
        // One character can carry any number of accents, so the bytes are bounded too.
        guard result.utf8.count <= 32 * limit, result.count <= limit else {
            throw FieldFault(field, .tooLong, "is too long; use at most \(limit) characters")
        }
        return result
    }

    /// True only of text that `cleaned` would leave as it is.
    package static func isClean(_ text: UnsafeBufferPointer<UInt8>, limit: Int) -> Bool {
        text.count <= limit && text.first != 0x20 && text.last != 0x20 && text.isPlainText
    }

    private static func trimmed(_ scalars: [Unicode.Scalar]) -> ArraySlice<Unicode.Scalar> {
        guard let first = scalars.firstIndex(where: isVisible), var last = scalars.lastIndex(where: isVisible)
        else { return [] }
        // Selectors and tags cannot be seen by themselves, but they are part of the emoji before them.
        while last + 1 < scalars.count,
            scalars[last + 1].properties.isVariationSelector || (0xE0020...0xE007F).contains(scalars[last + 1].value)
        {
            last += 1
        }
        return scalars[first...last]
    }

    private static func isVisible(_ scalar: Unicode.Scalar) -> Bool {
        let blankBraille: Unicode.Scalar = "\u{2800}"
        return !scalar.properties.isWhitespace && !scalar.properties.isDefaultIgnorableCodePoint
            && scalar != blankBraille
    }

    /// Whether this can name a user or a client, and so stand in a topic.
    package static func isName(_ text: String) -> Bool {
        text.utf8.count <= 512 && (1...64).contains(text.count)
            && !text.unicodeScalars.contains { $0 == "/" || $0.properties.generalCategory == .control }
    }

    package static let nameRule = "must be 1 to 64 characters, without / or control characters"

    /// The first few names, separated by commas, for a message.
    package static func list(_ names: some Sequence<String>) -> String {
        let most = 20
        let first = Array(names.prefix(most + 1))
        return first.prefix(most).joined(separator: ", ") + (first.count > most ? " and others" : "")
    }

    /// A caller's text, cut short enough to stand in a message.
    package static func excerpt(_ text: String) -> String {
        let scalars = text.unicodeScalars
        return scalars.count <= 64 ? text : String(String.UnicodeScalarView(scalars.prefix(63))) + "…"
    }
}

extension UInt8 {
    package var isCapital: Bool { (UInt8(ascii: "A")...UInt8(ascii: "Z")).contains(self) }

    package var isDigit: Bool { (UInt8(ascii: "0")...UInt8(ascii: "9")).contains(self) }
}
