/// The text of a search, taken apart. An order is found if it has every word.
package struct OrderSearch: Sendable {
    /// One word, or a run of words that together may be a phone number.
    private struct Term {
        /// As `Text.searchable` gives them.
        var words: [[UInt8]]
        var phoneDigits: [UInt8]?
    }

    private static let longestCountryCode = 3
    /// With fewer digits than this, a number without its first few would match too many others.
    private static let shortestNationalNumber = 7

    private var terms: [Term] = []

    package init(_ text: String) {
        for word in text.split(whereSeparator: \.isWhitespace).map(String.init) {
            let isOfPhone = word.allSatisfy { $0.isNumber || "+()-./".contains($0) }
            if isOfPhone, let last = terms.indices.last, terms[last].phoneDigits != nil {
                terms[last].words.append(Text.searchable(word))
                terms[last].phoneDigits? += Self.digits(in: word)
            } else {
                terms.append(Term(words: [Text.searchable(word)], phoneDigits: isOfPhone ? Self.digits(in: word) : nil))
            }
        }
    }

    /// The words that a matching order has letter for letter, which a phone number need not be.
    package var literalWords: [[UInt8]] { terms.filter { $0.phoneDigits == nil }.flatMap(\.words) }

    func finds(_ order: Order) -> Bool {
        guard !terms.isEmpty else { return true }
        let details = OrderField.textFields.compactMap { $0.rule.isSearched ? order.customer[$0.field] : nil }
        let texts = (details + order.items.flatMap(\.searchedTexts)).map(Text.searchable)
        return terms.allSatisfy { term in
            term.words.allSatisfy { word in texts.contains { $0.contains(run: word) } }
                || term.phoneDigits.map { Self.isPart($0, ofPhone: order.phone ?? "") } == true
        }
    }

    /// Either number may have a country's code, or the zero that takes its place at home.
    private static func isPart(_ typed: [UInt8], ofPhone phone: String) -> Bool {
        let stored = digits(in: phone)
        if !typed.isEmpty, stored.contains(run: typed) { return true }
        let significant = typed.drop { $0 == 0 }
        return (0...longestCountryCode).contains { codeLength in
            let national = Array(significant.dropFirst(codeLength).drop { $0 == 0 })
            return national.count >= shortestNationalNumber && stored.contains(run: national)
        }
    }

    /// The `(0)` in `+44 (0)117` is not dialled.
    private static func digits(in text: String) -> [UInt8] {
        text.replacing("(0)", with: "").compactMap { $0.wholeNumberValue.flatMap(UInt8.init(exactly:)) }
    }
}

extension OrderItem {
    /// `SearchSieve` looks for a word in the record's bytes, so no word may run from one member into the next.
    fileprivate var searchedTexts: [String] {
        [name ?? menuName ?? Self.customTitle] + choices.map(\.name) + [message].compactMap(\.self)
    }
}
