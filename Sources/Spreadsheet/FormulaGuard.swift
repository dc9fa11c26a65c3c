/// The apostrophe that keeps a spreadsheet from running a cell's text as a formula.
enum FormulaGuard {
    static func added(to text: String) -> String { needsGuard(text.unicodeScalars[...]) ? "'" + text : text }

    /// Also undoes the two ways in which people keep a leading zero: `'01101` and `="01101"`.
    static func removed(from cell: String) -> String {
        let scalars = cell.unicodeScalars
        let rest = scalars.dropFirst()
        if scalars.first == "'", needsGuard(rest) || isDigits(rest) { return String(rest) }
        guard cell.hasPrefix("=\""), cell.hasSuffix("\"") else { return cell }
        let quoted = rest.dropFirst().dropLast()
        return isDigits(quoted) ? String(quoted) : cell
    }

    /// Text that only looks guarded gets a guard too, so that removing one always gives back what was there.
    private static func needsGuard(_ text: Substring.UnicodeScalarView) -> Bool {
        let bare = text.drop { $0 == "'" }
        return bare.first.map("=+-@＝＋－＠".unicodeScalars.contains) == true || text.first == "'" && isDigits(bare)
    }

    private static func isDigits(_ text: Substring.UnicodeScalarView) -> Bool {
        !text.isEmpty && text.allSatisfy { $0 >= "0" && $0 <= "9" }
    }
}
