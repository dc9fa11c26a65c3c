/// Ways to write a cell so that a spreadsheet keeps its text as text.
package enum CellGuard {
    private typealias Scalars = Substring.UnicodeScalarView

    /// Puts an apostrophe before text that a spreadsheet would run as a formula.
    ///
    /// A spreadsheet that splits the file at semicolons or tabs does not see a cell's quotes. To it, a cell starts after
    /// each of those and after each line break, so the text there is guarded too.
    package static func againstFormulas(_ text: String) -> String {
        mapParts(of: text) { needsApostrophe($0) ? "'" + String($0) : String($0) }
    }

    /// Returns the text that a guarded cell stands for.
    ///
    /// In any row this reads `'01101` and `="01101"`, which people type to keep a leading zero. Other text is taken out
    /// of `="..."`, and apostrophes are taken from the middle, only in a row of an export.
    package static func removed(from cell: String, isExported: Bool) -> String {
        let scalars = cell.unicodeScalars[...]
        if scalars.starts(with: "=\"".unicodeScalars), scalars.count > 3, scalars.last == "\"" {
            let quoted = scalars.dropFirst(2).dropLast()
            if isDigits(quoted) || isExported && !quoted.contains("\"") { return String(quoted) }
        }
        return isExported ? mapParts(of: cell, withoutApostrophe) : withoutApostrophe(scalars)
    }

    private static func withoutApostrophe(_ text: Scalars) -> String {
        let rest = text.dropFirst()
        return String(text.first == "'" && (needsApostrophe(rest) || isDigits(rest)) ? rest : text)
    }

    /// Changes each part of the text that could become a cell, and keeps what separates them.
    private static func mapParts(of text: String, _ change: (Scalars) -> String) -> String {
        var result = ""
        var rest = text.unicodeScalars[...]
        while let end = rest.firstIndex(where: { $0 == ";" || $0 == "\t" || $0 == "\n" }) {
            result += change(rest[..<end]) + String(rest[end])
            rest = rest[end...].dropFirst()
        }
        return result + change(rest)
    }

    /// Text that already looks guarded needs an apostrophe too, so that `removed` always gives back the original.
    private static func needsApostrophe(_ text: Scalars) -> Bool {
        let first = text.first { $0 != "'" && $0 != "\"" && $0 != " " }
        return first.map("=+-@＝＋－＠".unicodeScalars.contains) == true
            || text.first == "'" && isDigits(text.drop { $0 == "'" })
    }

    private static func isDigits(_ text: Scalars) -> Bool {
        !text.isEmpty && text.allSatisfy { $0 >= "0" && $0 <= "9" }
    }
}
