import CupcakeProtocol
import CupcakeValues
import JSON
import Wording

/// Writes orders in one of the export formats, a page at a time.
package struct Exporter {
    package enum Format: String, CaseIterable, Sendable {
        case csv, json, jsonl
    }

    /// How many orders have been written.
    package private(set) var count = 0
    private let format: Format
    private let isForSpreadsheet: Bool
    private let isPerItem: Bool
    private let columns: [ExportColumn]

    /// With `forSpreadsheet`, CSV text that looks like a number or a date is written so that a spreadsheet keeps it.
    /// With `perItem`, CSV has a row for each item.
    package init(format: Format, forSpreadsheet: Bool = false, perItem: Bool = false) {
        self.format = format
        isForSpreadsheet = forSpreadsheet
        isPerItem = perItem
        columns = ExportColumn.all(perItem: perItem)
    }

    /// What comes before the first order. CSV starts with a byte-order mark, without which Excel does not read UTF-8.
    package var opening: [UInt8] {
        switch format {
        case .csv: "\u{FEFF}".utf8 + CSV.line(columns.map(\.name))
        case .json: Array("[".utf8)
        case .jsonl: []
        }
    }

    /// What comes after the last order.
    package var closing: [UInt8] { format == .json ? Array("\n]\n".utf8) : [] }

    /// Returns the next orders as they are to be written.
    package mutating func bytes(of orders: [Order]) -> [UInt8] {
        var bytes: [UInt8] = []
        for order in orders {
            switch format {
            case .csv: bytes += rows(of: order).flatMap { row in CSV.line(columns.map { cell(of: row, in: $0) }) }
            case .json: bytes += (count == 0 ? "\n" : ",\n").utf8 + JSONWriter.object(order.writeMembers)
            case .jsonl: bytes += JSONWriter.object(order.writeMembers) + "\n".utf8
            }
            count += 1
        }
        return bytes
    }

    private func rows(of order: Order) -> [ExportRow] {
        isPerItem ? order.items.indices.map { ExportRow(order, itemAt: $0) } : [ExportRow(order)]
    }

    private func cell(of row: ExportRow, in column: ExportColumn) -> String {
        let text = column.cell(row)
        guard column.isText else { return text }
        return isForSpreadsheet ? CellGuard.againstConversion(text) : CellGuard.againstFormulas(text)
    }
}
