import JSON

/// An allergen of one of an order's items, which the order's `allergies` name.
public struct Clash: Equatable, Sendable {
    /// The item's place in the order, from 0.
    public let item: Int
    /// As the item has it.
    public let allergen: String
}

extension Clash {
    init?(json: JSON) {
        guard let item = json["item"]?.int, let allergen = json["allergen"]?.string else { return nil }
        self.init(item: item, allergen: allergen)
    }

    func writeMembers(to writer: inout JSONWriter) {
        writer.member("item", item)
        writer.member("allergen", allergen)
    }
}

/// Comparing what a customer wrote with what the menu says. A clash too many costs a question, and one too few costs far
/// more. But no clash is no promise, since people describe an allergy in any words.
package enum Allergens {
    package static let mostInList = 30

    /// Words that stand in an allergen's name without naming it, as in `cereals containing gluten`.
    private static let fillers = Set(
        ["and", "or", "of", "containing", "contains", "may", "contain", "traces"].map(stem))
    /// Each word on the left also names those on the right, and the other way round.
    private static let relatives: [(String, Set<String>)] = [
        ("milk", "dairy lactose"), ("dairy", "lactose"), ("soy", "soya soybean"), ("soya", "soybean"),
        ("gluten", "wheat rye barley oat spelt coeliac celiac"), ("wheat", "coeliac celiac"),
        ("nut", "almond brazil cashew hazelnut macadamia pecan pistachio walnut"), ("sulphite", "sulfite"),
    ].map { (stem($0), Set($1.split(separator: " ").map { stem(String($0)) })) }

    /// The names in their order, without those that repeat an earlier one in another case.
    package static func distinct(_ names: [String]) -> [String] {
        guard names.count > 1 else { return names }
        var seen: Set<String> = []
        return names.filter { seen.insert($0.lowercased()).inserted }
    }

    package static func clashes(of allergies: String?, with items: [OrderItem]) -> [Clash] {
        guard let allergies, items.contains(where: { !$0.allergens.isEmpty }) else { return [] }
        let written = Set(stems(in: allergies))
        var named = written
        for (word, others) in relatives {
            if written.contains(word) { named.formUnion(others) }
            if !written.isDisjoint(with: others) { named.insert(word) }
        }
        func isNamed(_ allergen: String) -> Bool {
            let folded = Text.folded(allergen)
            // Some scripts have no spaces between words, and others change a word's ending.
            if folded.contains(where: { $0 >= 0x80 }), Text.contains(allergies, folded: folded) { return true }
            return stems(in: allergen).contains { named.contains($0) && !fillers.contains($0) }
        }
        let clashing = Set(items.flatMap(\.allergens)).filter(isNamed)
        return items.enumerated().flatMap { index, item in
            item.allergens.filter(clashing.contains).map { Clash(item: index, allergen: $0) }
        }
    }

    private static func stems(in text: String) -> [String] {
        // Some keyboards type Latin letters at full width.
        let narrow = text.unicodeScalars.map {
            (0xFF01...0xFF5E).contains($0.value) ? .init($0.value - 0xFEE0) ?? $0 : $0
        }
        return String(decoding: Text.folded(String(String.UnicodeScalarView(narrow))), as: UTF8.self).split {
            !$0.isLetter
        }.map { stem(String($0)) }
    }

    /// The same for a word and its plural: `egg`, `sulphit`, `tomato`, `strawberri`.
    private static func stem(_ word: String) -> String {
        var stem = word[...]
        if stem.count > 3, stem.last == "s" { stem.removeLast() }
        if stem.count > 3, stem.last == "e" { stem.removeLast() }
        return stem.count > 3 && stem.last == "y" ? stem.dropLast() + "i" : String(stem)
    }
}
