import CupcakeValues
import Wording

extension ItemParser {
    /// What may stand between a product's name and its first choice.
    private static let openers = "(+,:-–"
    /// A choice's own name may have this many commas and pluses, less one.
    private static let mostPiecesInChoice = 4

    /// Reads a product with its choices: `Cake (8 inch, Lemon)`, `Cake + Size: 8 inch` or `Cake - 8 inch`.
    ///
    /// Returns nil if the text is meant as a flavor or a custom item. The result has no quantity.
    package func product(from text: String, message: String? = nil) throws(InputError) -> ItemForm? {
        guard flavorParts(in: text) == nil else {
            guard message == nil else { throw InputError("only a product takes a message; put it in the note") }
            return nil
        }
        var parts = productParts(in: text)
        if parts == nil { parts = try inexactParts(in: text, hasMessage: message != nil) }
        guard let (name, rest) = parts, !rest.contains("@") else { return nil }
        var item = ItemForm()
        item.product = name
        item.message = message
        var list = rest.trimmed
        if let first = list.first, Self.openers.contains(first) {
            list = (first == "(" && list.last == ")" ? list.dropFirst().dropLast() : list.dropFirst()).trimmed
        }
        try add(choices: list, to: &item)
        return item
    }

    /// Adds choices such as `8 inch, Sponge: Lemon`. A choice needs its option's name only where it would be in doubt.
    package func add(choices list: String, to item: inout ItemForm) throws(InputError) {
        let options = item.product.flatMap(menu.product)?.options ?? []
        var pieces = list.split(whereSeparator: { "+,;".contains($0) || $0.isNewline }).filter { !$0.trimmed.isEmpty }[
            ...]
        guard pieces.count <= Product.mostOptions * Self.mostPiecesInChoice else {
            throw InputError("a product has at most \(Product.mostOptions) choices")
        }
        var bare: [String] = []
        while let first = pieces.first {
            let runs = pieces.prefix(Self.mostPiecesInChoice).map { list[first.startIndex..<$0.endIndex].trimmed }
            let count = (runs.lastIndex { Self.isChoice($0, among: options) } ?? 0) + 1
            pieces = pieces.dropFirst(count)
            if let (option, name) = Self.optionAndName(in: runs[count - 1], among: options) {
                try item.choose(name, for: option, on: menu)
            } else {
                bare.append(runs[count - 1])
            }
        }
        // A receipt lists the choices in the menu's order, which settles a name that two options have.
        let open = options.filter { !item.hasChoice(for: $0.name) }
        let isInOrder = open.count == bare.count && zip(open, bare).allSatisfy { $0.choice(named: $1) != nil }
        for (index, name) in bare.enumerated() {
            let option = try isInOrder ? open[index] : option(having: name, of: item)
            try item.choose(try choice(named: name, in: option), for: option.name, on: menu)
        }
    }

    /// Returns the name of the option's choice that the text stands for.
    package func choice(named typed: String, in option: Product.Option) throws(InputError) -> String {
        if let choice = option.choice(named: typed) { return choice.name }
        return try name(typed, among: option.choices.map(\.name))
    }

    /// Whether the text is a choice such as `8 inch`, and so not eight of something.
    func isChoice(_ text: String) -> Bool { Self.isChoice(text, among: menu.products.flatMap(\.options)) }

    /// Cuts the text after the longest start that names a product.
    func productParts(in text: String) -> (name: String, rest: String)? {
        guard !menu.products.isEmpty else { return nil }
        let ends = text.indices.filter { text[$0].isWhitespace || Self.openers.contains(text[$0]) }.prefix(50)
        let names = Set(menu.products.map(\.name.comparable))
        return (ends + [text.endIndex]).last { names.contains(text[..<$0].comparable) }.map {
            (text[..<$0].trimmed, String(text[$0...]))
        }
    }

    /// Cuts up what is meant as a product but does not name one: a part of a name, a slip, or one that has gone.
    private func inexactParts(in text: String, hasMessage: Bool) throws(InputError) -> (name: String, rest: String)? {
        let start = text.prefix { $0 != "(" && $0 != "+" }
        let (typed, rest) = (start.trimmed, String(text.dropFirst(start.count)))
        guard !typed.isEmpty, !text.contains("@") else { return nil }
        if takesPartsOfNames {
            let name = try flavorOrProduct(named: typed)
            return menu.product(named: name) != nil || hasMessage ? (name, rest) : nil
        }
        let nearest = menu.products.isEmpty ? nil : Text.ranked(menu.listings.map(\.name), near: typed).first
        let isSlip = nearest.map { $0.distance <= 2 && menu.product(named: $0.text) != nil } == true
        return hasMessage || isSlip || rest.first == "(" && rest.contains(":") ? (typed, rest) : nil
    }

    private func option(having name: String, of item: ItemForm) throws(InputError) -> Product.Option {
        guard let product = item.product.flatMap(menu.product) else {
            let hint = Text.suggestion(for: item.product ?? "", among: menu.products.map(\.name))
            throw InputError("\((item.product ?? "").inQuotes) is not a product on the menu\(hint)")
        }
        var having = product.options.filter { $0.choice(named: name) != nil }
        if having.isEmpty, takesPartsOfNames {
            having = product.options.filter { (try? choice(named: name, in: $0)) != nil }
        }
        if having.count > 1 { having = having.filter { !item.hasChoice(for: $0.name) } }
        guard let option = having.first else {
            let known = product.options.map { "\($0.name): \(Text.list($0.choices.map(\.name)))" }
            let choices = known.isEmpty ? "it has none" : known.joined(separator: "; ")
            throw InputError(
                "\(name.inQuotes) is not a choice of \(product.name) (\(choices))"
                    + (product.messageLength > 0 ? "; a message goes last, in double quotes" : ""))
        }
        guard having.count == 1 else {
            throw InputError("write \(listed(having.map { "\($0.name): \(name)".inQuotes }, with: "or")), to say which")
        }
        return option
    }

    private static func isChoice(_ text: String, among options: [Product.Option]) -> Bool {
        let name = optionAndName(in: text, among: options)?.name ?? text
        return options.contains { $0.choice(named: name) != nil }
    }

    /// Cuts up `Size: 8 inch` or `Size=8 inch`. Returns nil if the text has no option's name.
    private static func optionAndName(in text: String, among options: [Product.Option])
        -> (option: String, name: String)?
    {
        guard let sign = text.firstIndex(where: { $0 == ":" || $0 == "=" }),
            !options.contains(where: { $0.choice(named: text) != nil })
        else { return nil }
        return (text[..<sign].trimmed, text[sign...].dropFirst().trimmed)
    }
}

extension Product.Option {
    fileprivate func choice(named name: String) -> Product.Choice? {
        let wanted = name.comparable
        return choices.first { $0.name == name } ?? choices.first { $0.name.comparable == wanted }
    }
}

extension ItemForm {
    package func hasChoice(for option: String) -> Bool {
        choices.contains { $0.option.comparable == option.comparable }
    }

    /// Adds a choice in the menu's spelling. One that the menu lacks is added as it is, for the daemon to report.
    package mutating func choose(_ name: String, for option: String, on menu: Menu) throws(InputError) {
        let onMenu = product.flatMap(menu.product)?.options.first { $0.name.comparable == option.comparable }
        let choice = OrderItem.Choice(option: onMenu?.name ?? option, name: onMenu?.choice(named: name)?.name ?? name)
        guard !choices.contains(choice) else { return }
        guard !hasChoice(for: option) else { throw InputError("\(choice.option) is chosen twice; keep one") }
        choices.append(choice)
    }
}
