import Parsing

/// Recognizes what a spreadsheet saves in a cell whose formula has failed.
enum FormulaError {
    /// The errors that end in neither `!` nor `?`. Most are `#N/A` in other languages.
    private static let unmarked: Set = [
        "#N/A", "#NV", "#N/D", "#N/B", "#NB", "#I/T", "#YOK", "#HIÁNYZIK", "#NENÍ_K_DISPOZICI", "#NEDOSTUPNÝ", "#Н/Д",
        "#Δ/Υ", "#GETTING_DATA",
    ]
    /// LibreOffice writes one of these words, a colon and a number, as in `Err:502`.
    private static let numberedPrefixes: Set = ["Err", "Fehler", "Erro", "Fout", "Fel", "Błąd", "Chyba", "Ошибка"]

    /// Throws if the cell holds an error such as `#REF!`, `#¿NOMBRE?`, `#NV` or `Err:502`.
    static func check(_ cell: String) throws(InputError) {
        guard unmarked.contains(cell) || isMarked(cell) || isNumbered(cell) else { return }
        throw InputError("is \(cell), a formula's error; mend the formula")
    }

    /// Matches `#`, a name in capitals, and `!` or `?`, which is the form of most errors in every language.
    private static func isMarked(_ cell: String) -> Bool {
        guard cell.first == "#", cell.last == "!" || cell.last == "?" else { return false }
        let name = cell.dropFirst().dropLast()
        return name.contains(where: \.isUppercase) && name.allSatisfy { $0.isUppercase || "/0._¡¿".contains($0) }
    }

    private static func isNumbered(_ cell: String) -> Bool {
        let parts = cell.split(separator: ":").map { $0.filter { !$0.isWhitespace } }
        return parts.count == 2 && numberedPrefixes.contains(parts[0]) && (500...599).contains(Int(parts[1]) ?? 0)
    }
}
