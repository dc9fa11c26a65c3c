import CupcakeValues

extension OrderItem {
    /// Such as "6 Vanilla with frosting and sprinkles", or "1 Celebration cake (8 inch)".
    package var inWords: String { "\(quantity) \(title)" + (toppings.isEmpty ? "" : " with " + listed(toppings)) }

    /// Its message and its allergens, each as a line. Nothing is said if it lists no allergens, which is no promise.
    package var notes: [String] {
        let contents = allergens.isEmpty ? nil : "Contains \(allergens.joined(separator: ", "))"
        return [message.map { "Message: “\($0)”" }, contents].compactMap(\.self)
    }
}

extension [Clash] {
    /// A line for each item that has a clash, such as "6 Praline contains nuts and milk". `items` names every item.
    package func inWords(items: [String]) -> [String] {
        items.enumerated().compactMap { index, item in
            let allergens = filter { $0.item == index }.map(\.allergen)
            return allergens.isEmpty ? nil : "\(item) contains \(listed(allergens))"
        }
    }
}

extension Quote {
    /// A line for each item that contains something which the order's allergies name.
    package var clashesInWords: [String] { clashes.inWords(items: items.map(\.inWords)) }
}
