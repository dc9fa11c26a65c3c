import CupcakeCore

/// What the user has said that a file's columns stand for, with `--column`.
package struct ColumnMapping {
    private var rules: [(heading: String, column: Column)] = []

    /// Reads rules of the form `HEADING=FIELD`.
    package init(_ texts: [String] = []) throws(ImportError) {
        for text in texts {
            let parts = text.split(separator: "=", omittingEmptySubsequences: false)
            let heading = parts.dropLast().joined(separator: "=")
            guard !heading.isEmpty, let name = parts.last else {
                throw ImportError("--column must be HEADING=FIELD, such as 'Cake=flavor', not '\(Text.excerpt(text))'")
            }
            let column = try Self.column(named: String(name))
            guard Self.takesSeveral(column) || !rules.contains(where: { $0.column == column }) else {
                throw ImportError("--column names \(Text.excerpt(String(name))) twice, but only text can be joined")
            }
            rules.append((heading, column))
        }
    }

    var headings: [String] { rules.map(\.heading) }

    /// Whether rows are grouped into orders by a column.
    var hasGroup: Bool { rules.contains { $0.column == .group } }

    /// Returns the first heading that a rule names and this header does not have.
    func heading(missingFrom header: [String]) -> String? {
        headings.first { Self.positions(of: $0, in: header).isEmpty }
    }

    /// Returns the cells as the rules read them. Any other column for a field that a rule gives becomes unused.
    func applied(to cells: [Cell]) -> [Cell] {
        guard !rules.isEmpty else { return cells }
        let header = cells.map(\.heading)
        var mapped: [Cell] = []
        var taken: Set<Int> = []
        for (heading, column) in rules {
            for position in Self.positions(of: heading, in: header) {
                taken.insert(position)
                let cell = Cell(heading: header[position], value: cells[position].value, column: column, isMapped: true)
                if let field = column.field, field.isText, let first = mapped.firstIndex(where: { $0.column == column })
                {
                    mapped[first].value = Self.joined(mapped[first], cell, as: field)
                } else {
                    mapped.append(cell)
                }
            }
        }
        let others = cells.indices.filter { !taken.contains($0) }.map { position in
            var cell = cells[position]
            if cell.column != .skipped, mapped.contains(where: { $0.column == cell.column }) { cell.column = .unused }
            return cell
        }
        return mapped + others
    }

    private static func column(named name: String) throws(ImportError) -> Column {
        if name.filter({ !$0.isWhitespace }) == "-" { return .skipped }
        if Column.plain(name) == "group" { return .group }
        let column = Column(builtIn: name)
        if column.field != nil || column == .key || column == .expectedTotal { return column }
        let names = Column.fieldNames + ["key", "expectedTotalCents", "group", "-"]
        throw ImportError(
            "--column's FIELD must be one of \(names.joined(separator: ", ")), not '\(Text.excerpt(name))'"
                + Text.suggestion(for: name, among: names))
    }

    private static func takesSeveral(_ column: Column) -> Bool { column == .skipped || column.field?.isText == true }

    /// Case, spaces and punctuation count only if they must, as between "Item" and "Item #".
    private static func positions(of heading: String, in header: [String]) -> [Int] {
        let exact = header.indices.filter { header[$0] == heading }
        let plain = Column.plain(heading)
        return !exact.isEmpty || plain.isEmpty ? exact : header.indices.filter { Column.plain(header[$0]) == plain }
    }

    private static func joined(_ first: Cell, _ second: Cell, as field: OrderField) -> Row.Value {
        let parts = [first, second].filter(\.isFilled).map(\.value)
        guard parts.count == 2 else { return parts.first ?? first.value }
        // A formula's error must not be hidden in longer text, where it would not be refused.
        if let error = parts.first(where: { (try? FormulaError.check($0.written)) == nil }) { return error }
        let hasLines = if case .text(let rule) = field.kind { rule.style == .lines } else { false }
        let texts = parts.map { CellGuard.removed(from: $0.written, isExported: false) }
        return .cell(texts.joined(separator: hasLines ? "\n" : " "))
    }
}

extension Column {
    /// The fields as a sheet's header names them.
    static let fieldNames = OrderField.allCases.map { $0 == .type ? "flavor" : $0.description }
}
