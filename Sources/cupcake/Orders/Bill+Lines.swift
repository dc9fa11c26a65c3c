import Wording

extension Bill {
    /// The bill with its amounts in a column. A label that is too long is wrapped, with the amount beside its end.
    var lines: [Line] {
        let styles: [Row.Kind: Line.Style] = [.total: .strong, .balance: .strong, .includedTax: .faint]
        let amounts = rows.map { Line($0.amount, styles[$0.kind]) }
        let amountWidth = amounts.map(\.width).max() ?? 0
        let labels = rows.map { Line.paragraphs($0.label, width: Screen.output.proseWidth - amountWidth - 4) }
        let labelWidth = labels.joined().map(\.width).max() ?? 0
        return rows.indices.flatMap { index -> [Line] in
            let (label, amount) = (labels[index], amounts[index].padded(to: amountWidth, onLeft: true))
            let last: Line = "\((label.last ?? "").padded(to: labelWidth))  \(amount)"
            let notes = rows[index].notes.flatMap { Line.paragraphs($0, width: Screen.output.proseWidth - 4) }
            let indented: [Line] = notes.map { "  \($0)" }
            return (Array(label.dropLast()) + [last] + indented).map { "  \($0)" }
        }
    }
}

/// Lines that stand out, in capitals too, since paper has no color. None if there is no clash.
func clashLines(_ clashes: [String]) -> [Line] {
    clashes.flatMap { Line.paragraphs("ALLERGY CLASH: \($0)", .bad, width: Screen.output.proseWidth - 2) }.map {
        "  \($0)"
    }
}
