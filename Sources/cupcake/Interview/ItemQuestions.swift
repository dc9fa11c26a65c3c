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
        Screen.error.say([Line("Give a flavor's number, part of its name, or a whole item: 6 van + frosting", .faint)])
        var items = [try prompt.ask("Flavor:", item(from:))]
        while let next = try prompt.ask("Another flavor [none]:", { $0.isEmpty ? nil : try item(from: $0) }) {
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
        return try prompt.ask("Flavor:", flavor(from:))
    }

    func quantity() throws -> Int {
        try prompt.ask("How many:") { answer in
            guard let quantity = Int(answer), quantity > 0 else { throw UsageError("Give a whole number, such as 6.") }
            return quantity
        }
    }

    private func showMenu() { Screen.error.say(menu.lines(numbered: true) + [""]) }

    /// The answer is a whole item, or a flavor, whose number and extras are then asked for.
    private func item(from answer: String) throws -> NewItem {
        let hasCount = answer.contains(where: \.isNumber) && Int(answer) == nil
        if hasCount, (try? parser.flavor(named: answer)) == nil {
            return NewItem(typed: try parser.item(from: answer))
        }
        var plain = ItemForm()
        plain.flavor = .name(try flavor(from: answer))
        plain.quantity = try quantity()
        return try prompt.ask("Extras (\(parser.extraNames.joined(separator: ", "))) [none]:") { answer in
            var item = plain
            if !["n", "no", "none"].contains(answer.lowercased()) { try parser.add(extras: answer, to: &item) }
            return NewItem(typed: item)
        }
    }

    private func flavor(from answer: String) throws -> String {
        let flavors = menu.flavorsOnSale
        guard !answer.isEmpty, Int(answer).map({ $0 >= 1 && $0 <= flavors.count }) != false else {
            throw UsageError("Give a number from 1 to \(flavors.count), or part of a flavor's name.")
        }
        let name = try Int(answer).map { flavors[$0 - 1].name } ?? parser.flavor(named: answer)
        guard isOverride || !flavors.contains(where: { $0.name == name && $0.isSoldOut }) else {
            throw UsageError("\(name) is sold out.")
        }
        return name
    }
}
