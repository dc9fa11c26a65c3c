import CupcakeClient
import JSON
import Parsing

/// An order's items in one cell: `6 x Vanilla + frosting + Gold leaf; 1 x Wedding tier @ 12000 cents (zero)`.
///
/// A product is `1 x Celebration cake (Size: 8 inch) "Happy 40th"`.
/// A cell may also hold the JSON list that a request has.
enum ItemsText {
    /// Returns the cell for these items. It is JSON if a name has punctuation that would be misread.
    static func text(of items: [ItemForm]) -> String {
        let text = items.map(Self.text(of:)).joined(separator: "; ")
        var menu = Menu()
        menu.products = items.compactMap(\.product).map { Product(Listing(name: $0), cents: 0) }
        let readsBack = (try? ItemParser(menu: menu).items(from: text)).map(list) == list(items)
        return readsBack ? text : String(decoding: list(items), as: UTF8.self)
    }

    static func items(in text: String, parser: ItemParser, isExported: Bool = false) throws(InputError) -> [ItemForm] {
        guard text.hasPrefix("["), let json = try? JSON(parsing: Array(text.utf8), lenient: true) else {
            return try parser.items(from: text)
        }
        let order = JSONWriter.object { writer in
            writer.array("items", json.array ?? []) { writer, item in
                guard isExported, item.kind == .object else { return writer.value(item) }
                // An export shows what each item cost and contained. Only for a custom item is that part of the order.
                let isOnMenu = item["flavor"] != nil || item["product"] != nil
                let derived =
                    ["totalCents", "discountCents"] + (isOnMenu ? ["unitCents", "taxClass", "allergens"] : [])
                writer.object { writer in
                    for (key, value) in item.members where !derived.contains(key.string ?? "") {
                        writer.key(text: key.string ?? "")
                        writer.value(value)
                    }
                }
            }
        }
        let form = try OrderForm(encoded: order)
        guard form.faults.isEmpty else { throw InputError(form.faults.map(\.description).joined(separator: "; ")) }
        return form.items ?? []
    }

    /// Writes the items as an order's members. One flavor is a flat order, whose faults have the sheet's own names.
    static func write(_ items: [ItemForm], to writer: inout JSONWriter) {
        if items.count == 1, items[0].isCakes { return items[0].writeMembers(to: &writer) }
        if !items.isEmpty { writer.objects("items", items) { $1.writeMembers(to: &$0) } }
    }

    private static func list(_ items: [ItemForm]) -> [UInt8] {
        Array("[".utf8) + items.map { JSONWriter.object($0.writeMembers) }.joined(separator: ",".utf8) + "]".utf8
    }

    private static func text(of item: ItemForm) -> String {
        let start = "\(item.quantity ?? 0) x \(item.flavorName ?? item.product ?? item.name ?? "")"
        if let cents = item.unitCents {
            return "\(start) @ \(cents) cents" + (item.taxClass.map { " (\($0))" } ?? "")
                + (item.allergens.isEmpty ? "" : " contains " + item.allergens.joined(separator: ", "))
        }
        if item.product != nil {
            let choices = item.choices.map { "\($0.option): \($0.name)" }.joined(separator: ", ")
            return start + (choices.isEmpty ? "" : " (\(choices))") + (item.message.map { " \"\($0)\"" } ?? "")
        }
        let toppings = (item.hasFrosting ? ["frosting"] : []) + (item.hasSprinkles ? ["sprinkles"] : [])
        return ([start] + toppings + item.extras).joined(separator: " + ")
    }
}

extension ItemForm {
    var isCakes: Bool { !isCustom && product == nil }

    /// The flavor, if it was given by name.
    var flavorName: String? {
        if case .name(let name) = flavorAgain { return name }
        if case .name(let name) = flavor { return name }
        return nil
    }

    /// The flavor, if it was given by its index.
    var flavorIndex: Int? {
        if case .index(let index) = flavorAgain { return index }
        if case .index(let index) = flavor { return index }
        return nil
    }

    /// The flavor's or the product's name in lower case and without accents, however it was given.
    func menuName(on menu: Menu) -> String? {
        let byIndex = flavorIndex.flatMap { menu.flavors.indices.contains($0) ? menu.flavors[$0].name : nil }
        let ofProduct = product.map { menu.product(named: $0)?.name ?? $0 }
        return (flavorName ?? byIndex ?? ofProduct).map { String(decoding: Text.folded($0), as: UTF8.self) }
    }
}
