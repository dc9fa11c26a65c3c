import CupcakeCore
import CupcakeProtocol
import JSON

/// Writes orders in one of the export formats, a page at a time.
package struct Exporter {
    package enum Format: String, CaseIterable, Sendable {
        case csv, json, jsonl
    }

    private static let columns: [(name: String, cell: @Sendable (Order) -> String)] = [
        ("number", { String($0.number) }), ("status", { $0.status.rawValue }),
        ("dueDate", { $0.dueDate.description }), ("flavor", { $0.flavor }), ("quantity", { String($0.quantity) }),
        ("specialRequestEnabled", { String($0.specialRequestEnabled) }),
        ("extraFrosting", { String($0.extraFrosting) }), ("addSprinkles", { String($0.addSprinkles) }),
        ("name", { $0.name }), ("streetAddress", { $0.streetAddress }), ("city", { $0.city }), ("zip", { $0.zip }),
        ("country", { $0.country ?? "" }), ("note", { $0.note ?? "" }), ("totalCents", { String($0.totalCents) }),
        ("currency", { $0.currency }), ("placedAt", { $0.placedAt.description }), ("id", { $0.id }),
    ]

    package private(set) var count = 0
    private let format: Format

    package init(format: Format) { self.format = format }

    /// Without its byte-order mark, Excel would not take a CSV file for UTF-8.
    package var opening: [UInt8] {
        switch format {
        case .csv: "\u{FEFF}".utf8 + Self.line(Self.columns.map(\.name))
        case .json: Array("[".utf8)
        case .jsonl: []
        }
    }

    package var closing: [UInt8] { format == .json ? Array("\n]\n".utf8) : [] }

    package mutating func bytes(of orders: [Order]) -> [UInt8] {
        var bytes: [UInt8] = []
        for order in orders {
            switch format {
            case .csv: bytes += Self.line(Self.columns.map { $0.cell(order) })
            case .json: bytes += (count == 0 ? "\n" : ",\n").utf8 + JSONWriter.object(order.writeMembers)
            case .jsonl: bytes += JSONWriter.object(order.writeMembers) + "\n".utf8
            }
            count += 1
        }
        return bytes
    }

    private static func line(_ cells: [String]) -> [UInt8] {
        Array(cells.map { quoted(Array(FormulaGuard.added(to: $0).utf8)) }.joined(separator: ",".utf8)) + "\r\n".utf8
    }

    /// A leading zero is quoted too, for the spreadsheets that take a quoted cell as text.
    private static func quoted(_ cell: [UInt8]) -> [UInt8] {
        let quote = UInt8(ascii: "\"")
        let isAwkward = cell.contains {
            $0 == quote || $0 == UInt8(ascii: ",") || $0 == UInt8(ascii: ";") || $0 == 0x0A
        }
        guard isAwkward || cell.first == UInt8(ascii: "0") else { return cell }
        return [quote] + cell.flatMap { $0 == quote ? [quote, quote] : [$0] } + [quote]
    }
}
