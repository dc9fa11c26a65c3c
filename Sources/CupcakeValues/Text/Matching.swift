/// Comparing text as people do, and guessing at mistyped words.
extension Text {
    private static let plainLetters: [Unicode.Scalar: String] = {
        let accented = [
            "a": "àáâãäåāăąạảấầẩẫậắằẳẵặ", "c": "çćĉċč", "d": "ďđð", "e": "èéêëēĕėęěẹẻẽếềểễệ", "g": "ĝğġģ",
            "h": "ĥħ", "i": "ìíîïĩīĭįıỉị", "j": "ĵ", "k": "ķ", "l": "ĺļľŀł", "n": "ñńņň",
            "o": "òóôõöøōŏőơọỏốồổỗộớờởỡợ", "r": "ŕŗř", "s": "śŝşšș", "t": "ţťŧț", "u": "ùúûüũūŭůűųưụủứừửữự",
            "w": "ŵ", "y": "ýÿŷỳỵỷỹ", "z": "źżž", "ae": "æ", "oe": "œ", "ss": "ß", "'": "’", "α": "ά", "ε": "έ",
            "η": "ή", "ι": "ίϊΐ", "ο": "ό", "υ": "ύϋΰ", "ω": "ώ", "σ": "ς", "е": "ё", "и": "й",
        ]
        let pairs = accented.flatMap { plain, letters in letters.unicodeScalars.map { ($0, plain) } }
        return Dictionary(uniqueKeysWithValues: pairs)
    }()

    /// The text in lower case and without accents, as UTF-8.
    package static func folded(_ text: String) -> [UInt8] {
        if text.utf8.allSatisfy({ $0 < 0x80 }) { return text.utf8.map { $0 &- 0x41 < 26 ? $0 + 0x20 : $0 } }
        return text.lowercased().unicodeScalars.filter { !(0x300...0x36F).contains($0.value) }
            .flatMap { (plainLetters[$0] ?? String($0)).utf8 }
    }

    /// The text in Unicode's form C, as UTF-8. Strings that are equal give the same bytes.
    package static func composed(_ text: String) -> [UInt8] {
        var bytes: [UInt8] = []
        text._withNFCCodeUnits { bytes.append($0) }
        return bytes
    }

    /// The text as a search compares it: folded, and without spaces of any width.
    package static func searchable(_ text: String) -> [UInt8] {
        if text.utf8.allSatisfy({ $0 < 0x80 }) { return folded(text).filter { $0 > 0x20 } }
        let visible = text.unicodeScalars.filter {
            !$0.properties.isWhitespace && !$0.properties.isDefaultIgnorableCodePoint
        }
        return folded(String(visible))
    }

    /// Whether `text` contains `part`, which is already folded.
    package static func contains(_ text: String, folded part: [UInt8]) -> Bool {
        folded(text).contains(run: part)
    }

    /// The candidates, the likeliest meaning of a mistyped word first, each with its edit distance.
    package static func ranked(_ candidates: [String], near word: String) -> [(text: String, distance: Int)] {
        let typed = foldedStart(of: word)
        return candidates.map { ($0, editDistance(from: typed, to: folded($0))) }.sorted { $0.1 < $1.1 }
    }

    /// The likeliest meaning of a mistyped key. One that starts with the word, or that the word ends with, comes first.
    package static func nearest(to word: String, among candidates: [String]) -> String {
        let ranked = ranked(candidates, near: word)
        let typed = foldedStart(of: word)
        let related = ranked.first { candidate in
            let name = folded(candidate.text)
            return candidate.distance <= 2 || typed.count >= 3 && name.starts(with: typed)
                || name.count >= 3 && typed.reversed().starts(with: name.reversed())
        }
        return (related ?? ranked.first)?.text ?? ""
    }

    /// As much of a word as is compared. A caller may send thousands of characters.
    static func foldedStart(of word: String) -> [UInt8] {
        Array(folded(String(word.unicodeScalars.prefix(32))).prefix(32))
    }

    /// "; did you mean X?" if a candidate is close to the word, or else nothing.
    package static func suggestion(for word: String, among candidates: [String]) -> String {
        guard let best = ranked(candidates, near: word).first, best.distance <= max(1, word.count / 2) else {
            return ""
        }
        return "; did you mean \(best.text)?"
    }

    /// How many letters must be added, removed, changed or swapped with a neighbour to turn one into the other.
    static func editDistance(from typed: [UInt8], to target: [UInt8]) -> Int {
        var previous = Array(0...target.count)
        var (older, current) = (previous, previous)
        for (row, letter) in typed.enumerated() {
            current[0] = row + 1
            for (column, wanted) in target.enumerated() {
                var best = min(previous[column + 1], current[column], previous[column] - (letter == wanted ? 1 : 0))
                if row > 0, column > 0, letter == target[column - 1], typed[row - 1] == wanted {
                    best = min(best, older[column - 1])
                }
                current[column + 1] = best + 1
            }
            swap(&older, &previous)
            swap(&previous, &current)
        }
        return previous[target.count]
    }
}

extension [UInt8] {
    /// Whether these bytes stand in a row somewhere in the array.
    package func contains(run: [UInt8]) -> Bool {
        guard let first = run.first else { return true }
        guard count >= run.count else { return false }
        return (0...count - run.count).contains { self[$0] == first && self[$0...].starts(with: run) }
    }
}
