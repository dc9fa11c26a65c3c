import CupcakeValues
import JSON
import Parsing
import Wording

/// One of a row's values, and what it stands for.
struct Cell {
    let column: Column
    var value: Sheet.Value

    /// Joins another column's text to this one's.
    mutating func append(_ other: Sheet.Value) {
        // A formula's error must not be hidden in longer text, where it would not be refused.
        if let error = [value, other].first(where: { (try? $0.text(isExported: false)) == nil }) {
            return value = error
        }
        let texts = [value, other].map { CellGuard.removed(from: $0.written, isExported: false) }
        value = .cell(texts.joined(separator: column.hasLines ? "\n" : " "))
    }
}

extension [Cell] {
    /// The first value that stands for this.
    subscript(column: Column) -> Sheet.Value? { first { $0.column == column }?.value }
}

extension Sheet.Value {
    /// False for JSON's `false`, `[]` and `{}`, which a request may have under any name.
    var asksForSomething: Bool {
        if case .json(let json) = self { !json.asksForNothing } else { true }
    }

    var isOrderID: Bool {
        var secret = written.split(separator: "-").last ?? ""
        return secret.withUTF8(Token.init(hex:)) != nil
    }

    /// The value as a whole number, which a program may have saved as `12.0`.
    var int: Int? { try? CellText.wholeNumber(written) }

    /// The text that the value stands for. Throws if it is a formula's error.
    func text(isExported: Bool) throws(InputError) -> String {
        guard case .cell(let cell) = self else { return written }
        // An export holds no formula that can fail, so there such text is what the customer wrote.
        if !isExported { try FormulaError.check(cell) }
        return CellGuard.removed(from: cell, isExported: isExported)
    }
}
