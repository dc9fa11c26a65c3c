/// A postal code, taken apart for comparing it with delivery zones.
struct PostalCode {
    /// A code of the United Kingdom, such as `SW1A 1AA`.
    struct British {
        /// The part before the space, `SW1A`.
        let outward: [UInt8]
        /// The part after it, `1AA`.
        let inward: [UInt8]

        /// The leading letters, `SW`.
        var area: ArraySlice<UInt8> { outward.prefix(while: \.isCapital) }

        /// The area and the number, `SW1`. In central London a letter divides such a district further.
        var district: ArraySlice<UInt8> { outward.last?.isCapital == true ? outward.dropLast() : outward[...] }
    }

    private static let britishCountries = ["GB", "GG", "IM", "JE"]

    /// The code's letters and digits. If it starts with its country, as `CH-8001` does, also what follows that.
    let spellings: [[UInt8]]
    let british: British?

    init(_ text: String, country: String?) {
        let whole = Self.compact(text)
        let letters = whole.prefix(while: \.isCapital)
        let isCountryPrefix = country.map { letters.elementsEqual($0.utf8) || letters.count == 1 } ?? false
        let rest = Array(whole.dropFirst(letters.count))
        let isBritish = Self.britishCountries.contains(country ?? "")
        spellings = !isBritish && isCountryPrefix && rest.allSatisfy(\.isDigit) ? [whole, rest] : [whole]

        let code = isBritish && whole.starts(with: "GB".utf8) ? whole.dropFirst(2) : whole[...]
        let hasInward = code.count >= 5 && code.suffix(2).allSatisfy(\.isCapital)
        british = isBritish && hasInward ? British(outward: Array(code.dropLast(3)), inward: code.suffix(3) + []) : nil
    }

    /// The text in capitals, with digits of any script as ASCII, and without spaces, dashes and invisible marks.
    static func compact(_ text: some StringProtocol) -> [UInt8] {
        text.uppercased().unicodeScalars.flatMap { scalar -> [UInt8] in
            let properties = scalar.properties
            if properties.numericType == .decimal, let digit = properties.numericValue {
                return [UInt8(ascii: "0") + UInt8(digit)]
            }
            let isSeparator = properties.isWhitespace || properties.isDash || scalar == "ー" || scalar == "〒"
            return isSeparator || properties.isDefaultIgnorableCodePoint ? [] : Array(scalar.utf8)
        }
    }
}
