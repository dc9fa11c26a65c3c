import CupcakeCore
import JSON

/// Turns what people and spreadsheets write into the values that an order's fields take.
enum WrittenValue {
    /// These two sets include the words that spreadsheets in other languages save for true and false.
    private static let yes: Set = [
        "yes", "y", "x", "true", "t", "✓", "✔", "✔️", "✅", "☑", "ja", "oui", "sí", "si", "wahr", "vrai", "verdadero",
        "vero", "waar", "verdadeiro",
    ]
    private static let no: Set = [
        "no", "n", "-", "false", "f", "☐", "nein", "nee", "non", "falsch", "faux", "falso", "onwaar",
    ]
    private static let handovers: [String: Handover] = [
        "pickup": .pickup, "collect": .pickup, "collection": .pickup, "deliver": .delivery,
    ]

    /// Whether the text is a word for yes or no, in any case.
    static func isYesOrNo(_ text: String) -> Bool { yes.contains(text.lowercased()) || no.contains(text.lowercased()) }

    /// Returns the value as JSON. A value that is not understood here is passed on, and `OrderReader` names its fault.
    static func json(_ value: Row.Value, as field: OrderField, isExported: Bool, dateOrder: DateOrder?)
        throws(ImportError) -> [UInt8]
    {
        let text: String
        switch value {
        case .cell(let cell):
            // An export holds no formula that can fail, so there such text is what the customer wrote.
            if !isExported { try FormulaError.check(cell) }
            text = CellGuard.removed(from: cell, isExported: isExported)
        case .json(let json):
            let isFlag = if case .flag = field.kind { true } else { false }
            guard let string = json.string ?? (isFlag ? json.int.map(String.init) : nil) else {
                return JSONWriter.bytes { $0.value(json) }
            }
            text = string
        }
        switch field.kind {
        case .flag:
            return Array(String(try flag(text)).utf8)
        case .quantity:
            return try wholeNumber(text).map { Array(String($0).utf8) } ?? string(text)
        case .day:
            return string(try WrittenDate.day(text, order: dateOrder).description)
        case .text(let rule) where rule.style == .code && !isExported:
            return string(code(text))
        case .text(let rule) where rule.style == .phone && !isExported:
            return string(try phone(text))
        case .text where field == .country:
            return string(CountryNames.code(for: text) ?? text)
        case .handover:
            return string(handovers[Column.plain(text)]?.rawValue ?? text)
        case .slot:
            return string(WrittenTime.start(of: text)?.description ?? text)
        case .discount:
            return JSONWriter.object(try discount(text).writeMembers)
        case .flavor, .extras, .items, .text:
            return string(text)
        }
    }

    /// Returns a zip or a key without the `.0` that a program adds when it takes the text for a number.
    static func code(_ text: String) -> String {
        text.count > 2 && text.hasSuffix(".0") && text.dropLast(2).allSatisfy(\.isNumber)
            ? String(text.dropLast(2)) : text
    }

    /// Reads an amount such as `500 cents`. A bare number could be in pounds or in pence, so it is not read.
    static func cents(_ text: String) -> Int? {
        text.lowercased().hasSuffix("cents") ? Int(text.dropLast(5).filter { !$0.isWhitespace }) : nil
    }

    /// Returns a staff discount as an import reads it.
    static func text(of discount: Discount) -> String {
        switch discount {
        case .percent(let percent): "\(percent)%"
        case .cents(let cents): "\(cents) cents"
        }
    }

    private static func discount(_ text: String) throws(ImportError) -> Discount {
        if let cents = cents(text), cents >= 0 { return .cents(cents) }
        let number = text.dropLast().filter { !$0.isWhitespace }.replacing(",", with: ".")
        guard text.hasSuffix("%"), let percent = Percent(String(number)) else {
            throw ImportError("must be written as \"10%\" or \"500 cents\"")
        }
        return .percent(percent)
    }

    private static func phone(_ text: String) throws(ImportError) -> String {
        guard text.uppercased().contains("E+"), Double(text.replacing(",", with: ".")) != nil else { return code(text) }
        throw ImportError("was rounded by a spreadsheet; format the column as text and type the number again")
    }

    private static func string(_ text: String) -> [UInt8] { JSONWriter.bytes { $0.value(text) } }

    private static func flag(_ text: String) throws(ImportError) -> Bool {
        if isYesOrNo(text) { return yes.contains(text.lowercased()) }
        guard let number = try? wholeNumber(text), number == 0 || number == 1 else {
            throw ImportError("\"\(Text.excerpt(text))\" is neither yes nor no; write one of those")
        }
        return number == 1
    }

    /// Reads `12`, `12.0`, `12,00` and `1.2E+01`, in the digits of any script.
    private static func wholeNumber(_ text: String) throws(ImportError) -> Int? {
        if let number = Int(text) { return number }
        let plain = text.unicodeScalars.map { scalar in
            let digit = scalar.properties.numericType == .decimal ? Character(scalar).wholeNumberValue : nil
            return digit.map(String.init) ?? (scalar == "," ? "." : String(scalar))
        }.joined()
        guard let number = (try? JSON(parsing: Array(plain.utf8)))?.int else { return nil }
        guard !plain.hasSuffix(".000") else {
            throw ImportError("\"\(Text.excerpt(text))\" may be \(number) or \(number)000; write only digits")
        }
        return number
    }
}
