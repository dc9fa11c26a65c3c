import CupcakeValues
import Wording

/// Reads items as people type them: `6 red velvet + frosting`, `Vanilla x 2`, the product
/// `1 Celebration cake (8 inch) "Happy 40th"`, or the custom `1 Wedding tier @ 120`.
///
/// A name that is not on the menu is passed on as it is, for the daemon to report with the order's other faults.
package struct ItemParser {
    private static let toppings: [String: ItemForm.Flag] = [
        "frosting": .frosting, "extrafrosting": .frosting, "sprinkles": .sprinkles, "addsprinkles": .sprinkles,
        "extrasprinkles": .sprinkles,
    ]

    package let menu: Menu
    let takesPartsOfNames: Bool

    /// Set `takesPartsOfNames` only for a person who sees the result: a new flavor could change what a part means.
    package init(menu: Menu, takesPartsOfNames: Bool = false) {
        self.menu = menu
        self.takesPartsOfNames = takesPartsOfNames
    }

    /// Everything that can be added to a cake.
    package var extraNames: [String] { ["frosting", "sprinkles"] + menu.extras.map(\.name) }

    /// Reads items that are separated by semicolons, line breaks or commas.
    package func items(from text: String) throws(InputError) -> [ItemForm] {
        var texts: [String] = []
        for line in text[...].splitOutsideMarks(where: { $0 == ";" || $0.isNewline }) where !line.trimmed.isEmpty {
            var hasCount = false
            for (index, piece) in line.splitOutsideMarks(where: { $0 == "," }).enumerated() {
                // A comma may also be part of a name or a price, so it separates only two pieces that both have a count.
                let isInNumber = texts.last?.last?.isNumber == true && piece.first?.isNumber == true
                let words = piece.trimmed.withoutMessage.rest
                let isCounted = counted(words) != nil && !isChoice(words)
                if index == 0 || hasCount && isCounted && !isInNumber {
                    texts.append(String(piece))
                } else {
                    texts[texts.count - 1] += "," + piece
                }
                hasCount = hasCount || isCounted
            }
        }
        return try texts.map(item(from:))
    }

    package func item(from text: String) throws(InputError) -> ItemForm {
        let (words, message) = text.trimmed.withoutMessage
        let whole = counted(text.trimmed)
        if whole.flatMap({ flavorParts(in: $0.rest) }) == nil, let (quantity, rest) = counted(words),
            var item = try product(from: rest, message: message)
        {
            item.quantity = quantity
            return item
        }
        guard let (quantity, rest) = whole else {
            throw InputError(
                "write how many and then what, such as '6 vanilla + frosting', not \(text.trimmed.inQuotes)")
        }
        if let item = try customItem(from: rest, quantity: quantity) { return item }
        let (name, extras) = flavorParts(in: rest) ?? Self.parts(of: rest)[0]
        var item = ItemForm()
        item.flavor = .name(try flavor(named: name))
        item.quantity = quantity
        try add(extras: extras, separators: "+", to: &item)
        return item
    }

    /// A flavor's own name may have a plus in it, so the longest start that names one is taken.
    func flavorParts(in text: String) -> (name: String, extras: String)? {
        Self.parts(of: text).last { isFlavor($0.name) }
    }

    /// Each way of cutting the text in two at a plus, or at its end.
    private static func parts(of text: String) -> [(name: String, extras: String)] {
        let parts = text.split(separator: "+", maxSplits: 50, omittingEmptySubsequences: false)
        return (1...parts.count).map {
            (parts.prefix($0).joined(separator: "+").trimmed, parts.dropFirst($0).joined(separator: "+"))
        }
    }

    /// Adds a list of toppings and the shop's own extras, such as `frosting, gold leaf`.
    package func add(extras list: String, separators: String = "+,;\n", to item: inout ItemForm) throws(InputError) {
        for word in list.split(whereSeparator: separators.contains).map(\.trimmed) where !word.isEmpty {
            let name = Self.toppings[word.lettersAndDigits] == nil ? try name(word, among: extraNames) : word
            let isShopsOwn = menu.extras.contains { Text.folded($0.name) == Text.folded(name) }
            if let flag = Self.toppings[name.lettersAndDigits], !isShopsOwn {
                item[flag] = true
            } else {
                item.extras.append(name)
            }
        }
    }

    package func flavor(named typed: String) throws(InputError) -> String {
        try name(typed, among: menu.flavorsOnSale.map(\.name))
    }

    package func flavorOrProduct(named typed: String) throws(InputError) -> String {
        try name(typed, among: menu.listings.filter { !$0.isRetired }.map(\.name))
    }

    private func isFlavor(_ text: String) -> Bool {
        menu.flavors.contains { Text.folded($0.name) == Text.folded(text.trimmed) }
    }

    /// Takes the count from `6 Vanilla`, `6 x Vanilla` or `Vanilla x 6 + frosting`. Returns nil if there is none.
    private func counted(_ text: String) -> (quantity: Int, rest: String)? {
        let head = text.prefix { $0 != "+" && $0 != "@" }
        let lastDigits = String(head.trimmed.reversed().prefix(while: \.isNumber).reversed())
        let beforeDigits = head.trimmed.dropLast(lastDigits.count).trimmed
        let name = beforeDigits.dropLast().trimmed
        if let quantity = Int(lastDigits.normalized), Self.isTimesSign(beforeDigits.suffix(2)), !name.isEmpty,
            name.first?.isNumber == false || isFlavor(name) || productParts(in: name) != nil
        {
            return (quantity, name + " " + text.dropFirst(head.count))
        }
        let digits = text.prefix(while: \.isNumber)
        var rest = text.dropFirst(digits.count).trimmed
        if Self.isTimesSign(rest.prefix(2).reversed()) { rest = rest.dropFirst().trimmed }
        guard let quantity = Int(digits.normalized), let first = rest.first, !".,+@".contains(first) else { return nil }
        return (quantity, rest)
    }

    /// Whether the second character means "times". An x does only if the first is a space, and not part of a name.
    private static func isTimesSign(_ pair: some Collection<Character>) -> Bool {
        let pair = Array(pair)
        return pair.count == 2 && (pair[1] == "×" || pair[0].isWhitespace && "xX".contains(pair[1]))
    }

    /// Reads `Wedding tier @ 120`, which `tax zero` or `(zero)` may follow, and then `contains nuts, egg`.
    ///
    /// Returns nil if the text has no price.
    private func customItem(from text: String, quantity: Int) throws(InputError) -> ItemForm? {
        guard let at = text.lastIndex(of: "@"), !isFlavor(String(text.prefix { $0 != "+" })) else { return nil }
        let afterSign = text[at...].dropFirst().split(separator: " ")
        let words = afterSign.prefix { !["contains", "contains:"].contains($0.lowercased()) }
        let price = words.prefix { $0.lowercased() != "tax" && $0.first != "(" }
        var item = ItemForm()
        item.name = text[..<at].trimmed
        item.allergens = afterSign.dropFirst(words.count + 1).joined(separator: " ").split(separator: ",").map(
            \.trimmed)
        guard words.count == afterSign.count || !item.allergens.isEmpty else {
            throw InputError("write the allergens after 'contains', with commas between them")
        }
        item.quantity = quantity
        item.unitCents = try Currency(menu.currency).cents(typed: price.joined(separator: " "))
        let tax = words.dropFirst(price.count).joined(separator: " ")
        guard !tax.isEmpty else { return item }
        item.taxClass =
            tax.first != "(" ? tax.dropFirst(3).trimmed : tax.last == ")" ? tax.dropFirst().dropLast().trimmed : ""
        guard item.taxClass != "" else { throw InputError("write the name of a tax class after 'tax'") }
        return item
    }

    /// Returns the name that a part of it stands for, if parts are taken.
    func name(_ typed: String, among names: [String]) throws(InputError) -> String {
        guard takesPartsOfNames else { return typed }
        let folded = Text.folded(typed)
        if let name = names.last(where: { Text.folded($0) == folded }) { return name }
        let matches = names.filter { Text.contains($0, folded: folded) }
        if matches.count == 1 { return matches[0] }
        throw InputError(
            matches.isEmpty
                ? "'\(Text.excerpt(typed))' is not on the menu" + Text.suggestion(for: typed, among: names)
                : "'\(Text.excerpt(typed))' could be \(listed(matches, with: "or"))")
    }
}

extension Menu {
    /// The flavors that are not retired.
    package var flavorsOnSale: [Flavor] { flavors.filter { !$0.isRetired } }

    /// The product with this name, whatever its case, accents and spaces.
    package func product(named name: String) -> Product? {
        let wanted = name.comparable
        return products.first { $0.name == name } ?? products.first { $0.name.comparable == wanted }
    }
}
