import Wording

extension CellGuard {
    /// Excel refuses a formula whose text is over 255 characters. Text this long is never taken for a number or a date.
    private static let longestFormulaText = 100

    /// Like `againstFormulas`, and also writes `="01101"` for text that could be turned into a number, date or boolean.
    static func againstConversion(_ text: String) -> String {
        let guarded = againstFormulas(text)
        let mayBeConverted = text.contains(where: \.isNumber) || CellText.isYesOrNo(text)
        // Without quotes in it, the text cannot end the formula's string and go on as a formula.
        let fitsInFormula = text.utf16.count <= longestFormulaText && !text.utf8.contains { $0 == 0x22 || $0 == 0x0A }
        return guarded == text && mayBeConverted && fitsInFormula ? "=\"\(text)\"" : guarded
    }
}
