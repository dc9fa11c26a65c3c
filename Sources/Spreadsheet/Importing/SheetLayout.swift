import Arguments
import CupcakeClient
import JSON
import Parsing

/// What each of a sheet's columns stands for. `--column` comes first, then the shop's aliases, then built-in headings.
struct SheetLayout {
    /// The columns that no rule names, by index. Nil is a column that is not understood.
    private var unmapped: [Column?]
    /// The columns that rules name, in the order that their text is joined in.
    private var mapped: [(index: Int, column: Column)] = []
    /// Every meaning that a column has.
    private(set) var columns: Set<Column> = []

    /// `known` has the daemon's reading of each heading. Throws unless every column with a value is understood.
    init(_ sheet: Sheet, rules: [ColumnRule], known: [Column?], menu: Menu) throws(InputError) {
        let cells = sheet.rows.lazy.flatMap { (try? $0.cells.get()) ?? [] }
        unmapped = zip(sheet.headings, known).map { heading, known in
            let builtIn = Column(heading: heading, menu: menu)
            // In a request "amount" is the number of cakes, but in a table it is just as often money.
            if sheet.headerLine != nil, heading.lettersAndDigits == "amount" { return nil }
            return known == .skipped ? builtIn ?? known : known ?? builtIn
        }
        let isExport = cells.contains { [unmapped] in
            let column = unmapped[$0.heading]
            return column == .exported("placedat") && Timestamp($0.value.written) != nil
                || column == .id && $0.value.isOrderID
        }
        for rule in rules where !rule.dismissesRest {
            let indexes = rule.indexes(in: sheet.headings)
            guard !indexes.isEmpty else {
                let hint = Text.suggestion(for: rule.heading, among: sheet.headings)
                throw InputError("\(sheet.name) has no column \(rule.heading.inQuotes)\(sheet.headerPlace)\(hint)")
            }
            mapped += indexes.map { ($0, rule.column) }
        }
        for index in unmapped.indices {
            if case .exported = unmapped[index], !isExport { unmapped[index] = nil }
            // A column for a field that a rule gives would be a second opinion, so the user must say what it is.
            if mapped.contains(where: { $0.column == unmapped[index] && $0.column != .skipped }) {
                unmapped[index] = nil
            }
            if mapped.contains(where: { $0.index == index }) { unmapped[index] = .skipped }
        }
        columns = Set(unmapped.compactMap(\.self) + mapped.map(\.column))
        guard !rules.contains(where: \.dismissesRest) else { return }
        let unknown = Set(
            cells.filter { [unmapped] in unmapped[$0.heading] == nil && $0.value.asksForSomething }.map(\.heading))
        guard unknown.isEmpty else {
            throw InputError(
                "\(sheet.name) has columns that are not understood\(sheet.headerPlace), so nothing was placed",
                details: unknown.sorted().map { Self.advice(for: sheet.headings[$0], menu: menu) }
                    + ["To leave out all of these, add --column '*=-'."])
        }
    }

    func has(_ field: OrderField) -> Bool { columns.contains { $0.field == field } }

    /// What the column with this index is read as.
    func meaning(of index: Int) -> String {
        let given = mapped.filter { $0.index == index }.map(\.column)
        return (given.isEmpty ? [unmapped[index] ?? .skipped] : given).map(\.name).joined(separator: ", ")
    }

    func cells(of row: [Sheet.FilledCell]) -> [Cell] {
        var joined: [Cell] = []
        for (index, column) in mapped {
            for (_, value) in row.filter({ $0.heading == index }) {
                if column.field?.isText == true, let first = joined.firstIndex(where: { $0.column == column }) {
                    joined[first].append(value)
                } else {
                    joined.append(Cell(column: column, value: value))
                }
            }
        }
        let others = row.compactMap { cell in unmapped[cell.heading].map { Cell(column: $0, value: cell.value) } }
        return (joined + others).filter { $0.column != .skipped }
    }

    private static func advice(for heading: String, menu: Menu) -> String {
        let isAmount = heading.lettersAndDigits == "amount"
        let names = Column.names + menu.flavors.map(\.name)
        let nearest = Text.ranked(names, near: heading).first { $0.distance <= heading.count / 4 }?.text
        func flag(_ field: String) -> String { "--column \(shellQuoted("\(heading)=\(field)"))" }
        return
            "\(heading.inQuotes)\(isAmount ? " may be money" : ""): read it with \(flag(isAmount ? "quantity" : nearest ?? "note"))"
            + " or another field, or leave it out with \(flag("-"))."
    }
}

extension Sheet {
    var headerPlace: String { headerLine.map { " in its header on line \($0)" } ?? "" }
}

extension CupcakeClient {
    /// Asks how the daemon reads each name in an order, which its `orders.aliases` and `orders.ignore` decide.
    ///
    /// Each question is a quote whose only member is a list of one number. No field takes that, so the fault names it.
    func columns(named names: [String]) async throws -> [Column?] {
        let quotes = names.map { name -> Call<Quote>? in
            let order = JSONWriter.object {
                $0.key(text: name.normalized)
                $0.array { $0.value(0) }
            }
            return .quote(NewOrder(json: order))
        }
        return try await replies(to: quotes).map { reply -> Column? in
            let faults = reply?.refusal?.fields ?? []
            if let fault = faults.first(where: { $0.code == FieldFault.Kind.wrongType.rawValue }) {
                return OrderField(key: fault.field).map(Column.field)
            }
            return !faults.isEmpty && faults.allSatisfy { $0.code == FieldFault.Kind.required.rawValue }
                ? .skipped : nil
        }
    }
}
