import Wording

extension Bill {
    /// The bill with its amounts in a column. A label that is too long is wrapped, with the amount beside its end.
    var lines: [Line] {
        let styles: [Row.Kind: Line.Style] = [.total: .strong, .balance: .strong, .includedTax: .faint]
        let amounts = rows.map { Line($0.amount, styles[$0.kind]) }
        let amountWidth = amounts.map(\.width).max() ?? 0
        let labels = rows.map { Line.paragraphs($0.label, width: Screen.output.proseWidth - amountWidth - 4) }
        let labelWidth = labels.joined().map(\.width).max() ?? 0
        return zip(labels, amounts).flatMap { label, amount -> [Line] in
            let last: Line =
                "\((label.last ?? "").padded(to: labelWidth))  \(amount.padded(to: amountWidth, onLeft: true))"
            return (label.dropLast() + [last]).map { "  \($0)" }
        }
    }
}
