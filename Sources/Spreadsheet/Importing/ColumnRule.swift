import CupcakeValues
import Parsing

/// What the user has said that a column stands for, as in `--column 'Cake=flavor'`.
package struct ColumnRule {
    /// The heading of the rule that leaves out every column that is not understood.
    static let rest = "*"

    let heading: String
    let column: Column

    /// Reads rules of the form `HEADING=FIELD`.
    package static func rules(from texts: [String], menu: Menu) throws(InputError) -> [ColumnRule] {
        var rules: [ColumnRule] = []
        for text in texts {
            guard let sign = text.lastIndex(of: "="), sign > text.startIndex else {
                throw InputError("--column must be HEADING=FIELD, such as 'Cake=flavor', not \(text.inQuotes)")
            }
            let column = try column(named: String(text[sign...].dropFirst()), menu: menu)
            guard
                [.skipped, .choices].contains(column) || column.field?.isText == true
                    || !rules.contains(where: { $0.column == column })
            else { throw InputError("--column names \(column.name) twice, but only text can be joined") }
            rules.append(ColumnRule(heading: String(text[..<sign]), column: column))
        }
        return rules
    }

    var dismissesRest: Bool { heading == Self.rest && column == .skipped }

    /// Case, spaces and punctuation count only if they must, as between "Item" and "Item #".
    func indexes(in headings: [String]) -> [Int] {
        let exact = headings.indices.filter { headings[$0] == heading }
        let plain = heading.lettersAndDigits
        return !exact.isEmpty || plain.isEmpty
            ? exact : headings.indices.filter { headings[$0].lettersAndDigits == plain }
    }

    private static func column(named name: String, menu: Menu) throws(InputError) -> Column {
        if name.normalized == "-" { return .skipped }
        if let column = [Column.group, .day].first(where: { $0.name == name.lettersAndDigits }) { return column }
        switch Column(heading: name, menu: menu) {
        case nil, .exported, .id:
            throw InputError(
                "--column's FIELD must be a name from the menu, - or one of \(Column.names.joined(separator: ", ")), "
                    + "not \(name.inQuotes)" + Text.suggestion(for: name, among: Column.names))
        case let column?: return column
        }
    }
}
