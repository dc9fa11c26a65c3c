import CupcakeValues

/// What is wrong with something that a person typed or saved, and what to do about it.
package struct InputError: Error, Equatable, CustomStringConvertible {
    package let description: String
    /// Lines to show under the description.
    package let details: [String]

    package init(_ description: String, details: [String] = []) {
        self.description = description
        self.details = details
    }
}

extension StringProtocol {
    /// The text with ASCII digits, narrow forms of full-width letters, and one plain space between its words.
    package var normalized: String {
        var text = String.UnicodeScalarView()
        for scalar in unicodeScalars {
            if scalar.isASCII {
                text.append(scalar)
            } else if scalar.properties.numericType == .decimal, let digit = Character(scalar).wholeNumberValue {
                text.append(Unicode.Scalar(UInt8(ascii: "0") + UInt8(digit)))
            } else if (0xFF01...0xFF5E).contains(scalar.value) {
                text.append(Unicode.Scalar(UInt8(scalar.value - 0xFEE0)))
            } else if !scalar.properties.isDefaultIgnorableCodePoint {
                text.append(scalar)
            }
        }
        return String(text).split(whereSeparator: \.isWhitespace).joined(separator: " ")
    }

    /// Only the letters and digits, in lower case and without accents: "Extra frosting?" gives "extrafrosting".
    package var lettersAndDigits: String {
        String(decoding: Text.folded(normalized), as: UTF8.self).filter { $0.isLetter || $0.isNumber }
    }

    /// The same for two names that differ only in case, accents, spaces and the width of their letters.
    var comparable: [UInt8] { Text.searchable(normalized) }

    /// The text in double quotes, cut short enough to stand in a message.
    package var inQuotes: String { "\"\(Text.excerpt(String(self)))\"" }
}
