import CupcakeClient

// What a receipt, a statement and a summary are laid out with.

/// Each text wrapped to the screen. Those that are missing or empty are left out.
func prose(_ texts: String?...) -> [Line] {
    texts.compactMap(\.self).filter { !$0.isEmpty }.flatMap { Line.paragraphs($0, width: Screen.output.proseWidth) }
}

/// The sections that have lines, with an empty line between them.
func sections(_ all: [[Line]]) -> [Line] { Array(all.filter { !$0.isEmpty }.joined(separator: [""])) }

extension ShopInfo {
    var letterhead: [Line] { prose(name, address, phone, email, taxNumberInWords) }
}

extension TaxTable {
    var lines: [Line] { lines(adding: []) + legend.flatMap { prose($0) } }

    func lines(adding more: [[Line]]) -> [Line] {
        let columns = Self.titles.enumerated().map { Table.Column($1, $0 == 0 ? .text : .number) }
        return Table.lines(columns, rows.map { $0.map { Line($0) } } + more)
    }
}
