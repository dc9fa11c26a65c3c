/// A table of figures, such as a report, as CSV in the form of an export.
package struct FiguresCSV {
    enum Cell {
        /// It is guarded against formulas.
        case text(String)
        /// It is not, so that a negative one stays a number.
        case figure(String)
    }

    package private(set) var bytes: [UInt8]

    package init(titles: [String]) { bytes = "\u{FEFF}".utf8 + CSV.line(titles) }

    package mutating func addRow(texts: [String], figures: [String]) {
        addRow(texts.map(Cell.text) + figures.map(Cell.figure))
    }

    mutating func addRow(_ cells: [Cell]) {
        let written = cells.map { cell in
            switch cell {
            case .text(let text): CSV.quoted(Array(CellGuard.againstFormulas(text).utf8))
            case .figure(let figure): Array(figure.utf8)
            }
        }
        bytes += Array(written.joined(separator: ",".utf8)) + "\r\n".utf8
    }
}
