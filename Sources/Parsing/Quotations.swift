import Wording

/// Each opening mark, with those that close it. A phone or a word processor curls the marks that a person types.
private let quotationMarks: [Character: String] = [
    "\"": "\"”", "“": "”\"“", "„": "“”", "«": "»", "'": "'’", "‘": "’'",
]
/// No message or list of choices is longer. The limit keeps a cell full of opening marks quick to read.
private let longestEnclosure = 500

extension Substring {
    /// Splits the text, but not within brackets or within the quotation marks of a message.
    func splitOutsideMarks(where isSeparator: (Character) -> Bool) -> [Substring] {
        var pieces: [Substring] = []
        var (start, position) = (startIndex, startIndex)
        while position < endIndex {
            if isSeparator(self[position]) {
                pieces.append(self[start..<position])
                start = index(after: position)
            }
            let closer = self[position] == "(" ? self[position...].prefix(longestEnclosure).firstIndex(of: ")") : nil
            position = index(after: closer ?? endOfMessage(openedAt: position) ?? position)
        }
        return (pieces + [self[start...]]).filter { !$0.isEmpty }
    }

    /// Finds the mark that closes a message. A message starts a word and ends an item, which `8"` and `Mum's` do not.
    fileprivate func endOfMessage(openedAt start: Index) -> Index? {
        guard let closers = quotationMarks[self[start]], let before = self[..<start].last,
            before.isWhitespace || ":,)".contains(before)
        else { return nil }
        for position in self[start...].dropFirst().prefix(longestEnclosure).indices
        where closers.contains(self[position]) {
            let after = self[position...].dropFirst()
            if after.first?.isLetter == true, closers.contains("'") { continue }
            let next = after.first { !$0.isWhitespace || $0.isNewline }
            return next.map { $0 == ";" || $0 == "," || $0.isNewline } ?? true ? position : nil
        }
        return nil
    }
}

extension String {
    /// Takes the message from the end of an item: `"Happy 40th"`, or `message: Happy 40th`.
    var withoutMessage: (rest: String, message: String?) {
        let text = self[...]
        let quote = indices.first { text.endOfMessage(openedAt: $0).map(index(after:)) == endIndex }
        let label = indices.first {
            $0 < quote ?? endIndex && text[$0].isWhitespace
                && text[$0...].dropFirst().prefix(8).lowercased() == "message:"
        }
        guard let start = label ?? quote else { return (self, nil) }
        let isQuoted = label.map { text[$0...].dropFirst(9).drop(while: \.isWhitespace).startIndex == quote } ?? true
        let message = isQuoted ? text[(quote ?? start)...].dropFirst().dropLast() : text[start...].dropFirst(9)
        var rest = text[..<start].trimmed
        if let last = rest.last, "+,:".contains(last) { rest = rest.dropLast().trimmed }
        return (rest, message.trimmed)
    }
}
