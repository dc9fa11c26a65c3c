import CupcakeValues
import JSON
import Parsing

/// Reads the values that only sheets have their own ways of writing.
enum CellText {
    /// These two sets include the words that spreadsheets in other languages save for true and false.
    private static let yes: Set = [
        "yes", "y", "x", "true", "t", "✓", "✔", "✔️", "✅", "☑", "ja", "oui", "sí", "si", "wahr", "vrai", "verdadero",
        "vero", "waar", "verdadeiro",
    ]
    private static let no: Set = [
        "no", "n", "-", "false", "f", "☐", "nein", "nee", "non", "falsch", "faux", "falso", "onwaar",
    ]
    private static let pickups = words(
        "pickup collect collection localpickup storepickup instorepickup pickupinstore clickcollect clickandcollect")
    private static let deliveries = words(
        "delivery deliver localdelivery homedelivery freedelivery standarddelivery shipping ship freeshipping "
            + "standardshipping courier")
    private static let openStatuses = words(
        "accepted preparing ready new open pending confirmed processing unfulfilled")
    private static let closedStatuses = words(
        "cancelled canceled void refunded delivered collected pickedup shipped fulfilled completed done")

    /// Whether the text is a word for yes or no, in any case.
    static func isYesOrNo(_ text: String) -> Bool { yes.contains(text.lowercased()) || no.contains(text.lowercased()) }

    /// Whether the text is how people fill in a question that does not apply.
    static func isBlank(_ text: String) -> Bool { ["-", "–", "—", "n/a"].contains(text.lowercased()) }

    static func flag(_ text: String) throws(InputError) -> Bool {
        if isYesOrNo(text) { return yes.contains(text.lowercased()) }
        guard let number = try? wholeNumber(text), number == 0 || number == 1 else {
            throw InputError("\(text.inQuotes) is neither yes nor no; write one of those")
        }
        return number == 1
    }

    /// Reads `12`, `12.0`, `12,00` and `1.2E+01`, in the digits of any script.
    static func wholeNumber(_ text: String) throws(InputError) -> Int {
        let plain = text.normalized.replacing(",", with: ".")
        guard let number = Int(plain) ?? (try? JSON(parsing: Array(plain.utf8)))?.int else {
            throw InputError("must be a whole number, not \(text.inQuotes)")
        }
        guard !plain.hasSuffix(".000") else {
            throw InputError("\(text.inQuotes) may be \(number) or \(number)000; write only digits")
        }
        return number
    }

    /// Returns a zip or a key without the `.0` that a program adds when it takes the text for a number.
    static func code(_ text: String) -> String {
        text.count > 2 && text.hasSuffix(".0") && text.dropLast(2).allSatisfy(\.isNumber)
            ? String(text.dropLast(2)) : text
    }

    static func phone(_ text: String) throws(InputError) -> String {
        guard text.uppercased().contains("E+"), Double(text.replacing(",", with: ".")) != nil else { return code(text) }
        throw InputError("was rounded by a spreadsheet; format the column as text and type the number again")
    }

    static func handover(_ text: String) throws(InputError) -> Handover {
        if pickups.contains(text.lettersAndDigits) { return .pickup }
        if deliveries.contains(text.lettersAndDigits) { return .delivery }
        throw InputError("must be pickup or delivery, not \(text.inQuotes)")
    }

    static func isClosed(status text: String) throws(InputError) -> Bool {
        if closedStatuses.contains(text.lettersAndDigits) { return true }
        if openStatuses.contains(text.lettersAndDigits) { return false }
        throw InputError(
            "must be open, delivered or cancelled, not \(text.inQuotes); or leave the column out with --column")
    }

    /// A bare number could be a percentage, pounds or pence, so it is refused. A bare zero is no discount.
    static func discount(_ text: String, in currency: Currency) throws(InputError) -> Discount? {
        if (try? wholeNumber(text)) == 0 { return nil }
        guard text.contains(where: \.isNumber),
            text.contains(where: { $0 == "%" || $0.isLetter || $0.isCurrencySymbol })
        else { throw InputError("must be written as \"10%\" or \"\(currency.display(500))\"") }
        return try Discount(typed: text, in: currency)
    }

    private static func words(_ list: String) -> Set<String> { Set(list.split(separator: " ").map(String.init)) }
}
