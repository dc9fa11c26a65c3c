import Arguments
import CupcakeClient
import JSON
import Parsing

/// What each of a sheet's columns stands for. `--column` comes first, then the shop's aliases, then built-in headings.
struct SheetLayout {
    /// Each column's own meaning, or nil if it is not understood. A column in `mapped` is skipped here.
    private var unmapped: [Column?]
    /// The columns that rules name, in the order that their text is joined in.
    private var mapped: [(index: Int, column: Column)] = []
    /// Every meaning that a column has.
    private(set) var columns: Set<Column> = []

    /// `known` has the daemon's reading of each heading. Throws unless every column with a value is understood.
    init(_ sheet: Sheet, rules: [ColumnRule], known: [Column?], menu: Menu) throws(InputError) {
        unmapped = Self.meanings(in: sheet, known: known, menu: menu)
        for rule in rules where !rule.dismissesRest {
            let indexes = rule.indexes(in: sheet.headings)
            // JSON has no header, and a key that is never filled does not show.
            guard !indexes.isEmpty || sheet.headerLine == nil else {
                let hint = Text.suggestion(for: rule.heading, among: sheet.headings)
                throw InputError("\(sheet.name) has no column \(rule.heading.inQuotes)\(sheet.headerPlace)\(hint)")
            }
            mapped += indexes.map { ($0, rule.column) }
            for index in indexes { unmapped[index] = .skipped }
        }
        let given = Set(mapped.map(\.column)).subtracting([.skipped])
        // Where a rule gives a field, another column for it is in doubt. Notes and allergies add up, so they are joined.
        for case (let index, let column?) in unmapped.enumerated() where given.contains(column) {
            if column.hasLines { mapped.append((index, column)) }
            unmapped[index] = column.hasLines ? .skipped : nil
        }
        columns = given.union(unmapped.compactMap(\.self))
        let unknown = sheet.cells.lazy.filter { [unmapped] in unmapped[$0.heading] == nil && $0.value.asksForSomething }
        guard rules.contains(where: \.dismissesRest) || unknown.isEmpty else {
            throw InputError(
                "\(sheet.name) has columns that are not understood\(sheet.headerPlace), so nothing was placed",
                details: Set(unknown.map(\.heading)).sorted().map { Self.advice(for: sheet.headings[$0], menu: menu) }
                    + ["To leave out all of these, add --column '*=-'."])
        }
    }

    /// What each column means if no rule names it.
    private static func meanings(in sheet: Sheet, known: [Column?], menu: Menu) -> [Column?] {
        let meanings = zip(sheet.headings, known).map { heading, known -> Column? in
            // In a request "amount" is the number of cakes, but in a table it is just as often money.
            if sheet.headerLine != nil, heading.lettersAndDigits == "amount" { return nil }
            let builtIn = Column(heading: heading, menu: menu)
            return known == .skipped ? builtIn ?? known : known ?? builtIn
        }
        // A spreadsheet may have rewritten an export's times, but not its ids.
        let isExport = sheet.cells.contains { index, value in
            meanings[index] == .id
                ? value.isOrderID : meanings[index] == .exported("placedat") && Timestamp(value.written) != nil
        }
        return meanings.map { if case .exported = $0, !isExport { nil } else { $0 } }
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
        let names = Column.names + menu.listings.map(\.name)
        let nearest = Text.ranked(names, near: heading).first { $0.distance <= heading.count / 4 }?.text
        let flags = [isAmount ? "quantity" : nearest ?? "note", "-"].map {
            "--column " + shellQuoted("\(heading)=\($0)")
        }
        let doubt = isAmount ? " may be money" : ""
        return
            "\(heading.inQuotes)\(doubt): read it with \(flags[0]) or another field, or leave it out with \(flags[1])."
    }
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
