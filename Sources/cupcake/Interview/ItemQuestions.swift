import Arguments
import CupcakeClient
import Parsing

/// Asks what is to be baked.
struct ItemQuestions {
    private let menu: Menu
    private let prompt: Prompt
    private let isOverride: Bool
    private let parser: ItemParser

    init(menu: Menu, prompt: Prompt, isOverride: Bool) {
        self.menu = menu
        self.prompt = prompt
        self.isOverride = isOverride
        parser = ItemParser(menu: menu, takesPartsOfNames: true)
    }

    /// Shows the menu, and asks for items until the answer is empty.
    func items() throws -> [NewItem] {
        showMenu()
        let noun = menu.products.isEmpty ? "flavor" : "item"
        Screen.error.say([
            Line("Give a number from the menu, part of a name, or a whole item: 6 van + frosting", .faint)
        ])
        var items = [try prompt.ask("\(noun.withCapital):", item(from:))]
        while let next = try prompt.ask("Another \(noun) [none]:", { $0.isEmpty ? nil : try item(from: $0) }) {
            items.append(next)
        }
        return items
    }

    /// Asks what should take the place of an item. Returns nil if it is to be left out.
    func replacement(forItemAt index: Int) throws -> NewItem? {
        try prompt.ask("In place of item \(index + 1) [nothing]:") { $0.isEmpty ? nil : try item(from: $0) }
    }

    /// Shows the menu, and asks for one flavor.
    func flavor() throws -> String {
        showMenu()
        return try prompt.ask("Flavor:") { answer in
            let name = try name(from: answer)
            guard menu.product(named: name) == nil else {
                throw UsageError("\(name) is not a flavor; order it with --item.")
            }
            return name
        }
    }

    /// Asks for the choices that a product lacks. Returns nil if it lacks none.
    func withMissingChoices(_ item: NewItem) throws -> NewItem? {
        var form = item.form
        for option in form.product.flatMap(menu.product)?.options ?? [] where !form.hasChoice(for: option.name) {
            let name = try prompt.ask("\(option.name), \(menu.choices(of: option)):") { answer in
                guard !answer.isEmpty else { throw UsageError("\(option.name): is required") }
                return try parser.choice(named: answer, in: option)
            }
            try form.choose(name, for: option.name, on: menu)
        }
        return form == item.form ? nil : NewItem(typed: form)
    }

    func quantity() throws -> Int {
        try prompt.ask("How many:") { answer in
            guard let quantity = Int(answer), quantity > 0 else { throw UsageError("Give a whole number, such as 6.") }
            return quantity
        }
    }

    private func showMenu() { Screen.error.say(menu.lines(numbered: true) + [""]) }

    /// The answer is a whole item, or a name, and then the rest of the item is asked for.
    private func item(from answer: String) throws -> NewItem {
        let hasCount = answer.contains(where: \.isNumber) && Int(answer) == nil
        if hasCount, (try? parser.flavorOrProduct(named: answer)) == nil {
            let item = NewItem(typed: try parser.item(from: answer))
            return try withMissingChoices(item) ?? item
        }
        let name = try name(from: answer)
        return try menu.product(named: name).map(item(of:)) ?? cakes(of: name)
    }

    private func item(of product: Product) throws -> NewItem {
        let plain = NewItem(product: product.name, quantity: try quantity())
        var form = (try withMissingChoices(plain) ?? plain).form
        guard product.messageLength > 0 else { return NewItem(typed: form) }
        form.message = try prompt.ask("Message [none]:") { answer in
            guard answer.count <= product.messageLength || isOverride else {
                throw UsageError("That has \(answer.count) characters, and there is room for \(product.messageLength).")
            }
            return answer.isEmpty ? nil : answer
        }
        return NewItem(typed: form)
    }

    private func cakes(of flavor: String) throws -> NewItem {
        let plain = NewItem(flavor: flavor, quantity: try quantity()).form
        return try prompt.ask("Extras (\(parser.extraNames.joined(separator: ", "))) [none]:") { answer in
            var item = plain
            if !["n", "no", "none"].contains(answer.lowercased()) { try parser.add(extras: answer, to: &item) }
            return NewItem(typed: item)
        }
    }

    private func name(from answer: String) throws -> String {
        let listings = menu.shownListings
        guard !answer.isEmpty, Int(answer).map({ $0 >= 1 && $0 <= listings.count }) != false else {
            throw UsageError("Give a number from 1 to \(listings.count), or part of a name.")
        }
        let name = try Int(answer).map { listings[$0 - 1].name } ?? parser.flavorOrProduct(named: answer)
        guard isOverride || !listings.contains(where: { $0.name == name && $0.isSoldOut }) else {
            throw UsageError("\(name) is sold out.")
        }
        return name
    }
}
