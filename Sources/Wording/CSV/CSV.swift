/// The syntax of the CSV files that are written for people: commas, quotes where needed, and CRLF.
package enum CSV {
    package static func line(_ cells: [String]) -> [UInt8] {
        Array(cells.map { quoted(Array($0.utf8)) }.joined(separator: ",".utf8)) + "\r\n".utf8
    }

    /// Quotes a cell that needs it, or that starts with a zero, since some spreadsheets read a quoted cell as text.
    static func quoted(_ cell: [UInt8]) -> [UInt8] {
        let quote = UInt8(ascii: "\"")
        let needsQuotes = cell.contains {
            $0 == quote || $0 == UInt8(ascii: ",") || $0 == UInt8(ascii: ";") || $0 == 0x0A
        }
        guard needsQuotes || cell.first == UInt8(ascii: "0") else { return cell }
        return [quote] + cell.flatMap { $0 == quote ? [quote, quote] : [$0] } + [quote]
    }
}
