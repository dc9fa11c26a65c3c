import Arguments
import Posix

/// A line for a person to read. Its text passes through `printable`, so it cannot control the terminal.
struct Line: ExpressibleByStringInterpolation, StringInterpolationProtocol, Sendable {
    /// The raw values are the terminal's codes.
    enum Style: Int {
        case strong = 1
        case faint = 2
        case bad = 31
        case good = 32
        case caution = 33
        case accent = 36
    }

    private var spans: [(text: String, style: Style?)] = []

    init(_ text: String, _ style: Style? = nil) { spans = [(printable(text), style)] }
    init(stringLiteral text: String) { self.init(text) }
    init(stringInterpolation line: Line) { self = line }
    init(literalCapacity: Int, interpolationCount: Int) {}

    mutating func appendLiteral(_ text: String) { appendInterpolation(Line(text)) }
    mutating func appendInterpolation(_ line: Line) { spans += line.spans }
    mutating func appendInterpolation(_ value: some CustomStringConvertible, _ style: Style? = nil) {
        spans += Line(value.description, style).spans
    }

    /// How many of a terminal's cells it takes.
    var width: Int { spans.reduce(0) { $0 + $1.text.cellWidth } }

    func rendered(inColor: Bool) -> String {
        spans.map { text, style in
            guard inColor, let style, !text.isEmpty else { return text }
            return "\u{1B}[\(style.rawValue)m\(text)\u{1B}[0m"
        }.joined()
    }

    func padded(to width: Int, onLeft: Bool = false) -> Line {
        let spaces = String(repeating: " ", count: max(0, width - self.width))
        return onLeft ? "\(spaces)\(self)" : "\(self)\(spaces)"
    }

    /// Returns the line shortened to the width, with an ellipsis in place of what does not fit.
    func cut(to width: Int) -> Line {
        guard self.width > width else { return self }
        var line = self
        var room = width - 1
        for index in spans.indices {
            line.spans[index].text = String(
                spans[index].text.prefix {
                    room -= $0.cellWidth
                    return room >= 0
                })
        }
        return "\(line)…"
    }

    /// Wraps prose to the width, keeping its own line breaks.
    static func paragraphs(_ text: String, _ style: Style? = nil, width: Int) -> [Line] {
        text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).flatMap { paragraph in
            let words = printable(String(paragraph)).split(separator: " ").flatMap { pieces(of: $0, width: width) }
            let lines = wrapped(words.joined(separator: " "), width: width, measure: \.cellWidth)
            return lines.isEmpty ? [""] : lines.map { Line($0, style) }
        }
    }

    /// Breaks a word that is wider than a line, since some scripts put no spaces between words.
    private static func pieces(of word: Substring, width: Int) -> [String] {
        var pieces = [""]
        var used = 0
        for character in word {
            if used > 0, used + character.cellWidth > width {
                pieces.append("")
                used = 0
            }
            pieces[pieces.count - 1].append(character)
            used += character.cellWidth
        }
        return pieces
    }
}

extension [Line] {
    func joined(by separator: Line) -> Line { dropFirst().reduce(first ?? "") { "\($0)\(separator)\($1)" } }
}
