import CupcakeValues
import Parsing

/// The rows of one order, wherever they are in the file.
struct RowGroup {
    private let first: Sheet.Row
    private var rows: [[Cell]]

    var cells: [Cell] { Array(rows.joined()) }
    /// The line of its first row.
    var line: Int { first.line }
    /// Where the order is in the file.
    var place: String { rows.count <= 1 ? first.place : "\(first.place) (an order of \(rows.count) rows)" }

    /// Returns the sheet's orders, in the order of their first rows.
    ///
    /// Rows belong together if they have the same `group`, or the same id in an export with a row for each item.
    static func groups(in sheet: Sheet, layout: SheetLayout) throws(InputError) -> [RowGroup] {
        let hasGroupColumn = layout.columns.contains(.group)
        var groups: [RowGroup] = []
        var indexes: [String: Int] = [:]
        var previous: Int?
        for row in sheet.rows {
            let cells: [Cell]
            let name: String?
            do {
                cells = layout.cells(of: try row.cells.get())
                let value = hasGroupColumn ? cells[.group] : cells[.exported("itemcount")] == nil ? nil : cells[.id]
                name = try value.map { value throws(InputError) in
                    CellText.code(try value.text(isExported: false).normalized)
                }
            } catch {
                // The row may be an item of any order, which must not be placed without it.
                guard !hasGroupColumn else { throw InputError("\(row.place): \(error)") }
                groups.append(RowGroup(first: row, rows: []))
                continue
            }
            // Under merged cells, a row has nothing but its item.
            let continues = hasGroupColumn && cells.allSatisfy(\.column.isOfItems)
            let index = name.map { indexes[$0, default: groups.count] } ?? (continues ? previous : nil) ?? groups.count
            if index == groups.count { groups.append(RowGroup(first: row, rows: [])) }
            groups[index].rows.append(cells)
            if let name { indexes[name] = index }
            previous = index
        }
        // Items without a customer have probably lost their group, whose order must not be placed without them.
        if hasGroupColumn, let stray = groups.first(where: { $0.rows.allSatisfy { $0[.field(.name)] == nil } }) {
            throw InputError("\(stray.place): no row of its group has a name; mend its group, or add the name")
        }
        return groups
    }

    /// Returns each row's cells, in the order of the items. Throws if they cannot be one whole order.
    func checkedRows() throws(InputError) -> [[Cell]] {
        _ = try first.cells.get()
        guard (1...OrderForm.mostItems).contains(rows.count) else {
            throw InputError(
                rows.isEmpty ? "its id cannot be read" : "an order can have at most \(OrderForm.mostItems) items")
        }
        guard rows[0][.id] != nil, let count = rows[0][.exported("itemcount")]?.int else { return rows }
        let numbered = rows.map { (number: $0[.exported("itemnumber")]?.int ?? 0, cells: $0) }.sorted {
            $0.number < $1.number
        }
        guard count == rows.count, numbered.map(\.number) == Array(1...count) else {
            throw InputError(
                "the order was exported with \(count) items, and the file does not have each of them once; "
                    + "restore its rows, or mend itemNumber and itemCount")
        }
        return numbered.map(\.cells)
    }
}
