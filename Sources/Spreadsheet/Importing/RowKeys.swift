import CupcakeValues
import Sodium

/// Gives each row an idempotency key, so that importing the row again does not place it again.
///
/// Stored orders hold these keys. A change to how they are made would double the orders of every file imported before.
struct RowKeys {
    struct Key {
        let text: String
        /// The hash of the row's content. Nil if the row has a key of its own.
        var digest: String?
        /// Rows with the same content have the numbers 1, 2, 3 and so on.
        var number = 1
    }

    private let batch: String?
    private var counts: [String: Int] = [:]

    init(batch: String?) { self.batch = batch }

    mutating func next(for order: SheetOrder) -> Key {
        if let key = order.key { return Key(text: batch.map { Self.key(from: [$0, key]) } ?? key) }
        let digest = Self.key(from: [batch, order.id] + Self.content(of: order.form))
        let number = counts[digest, default: 0] + 1
        counts[digest] = number
        return Key(text: "\(digest)-\(number)", digest: digest, number: number)
    }

    /// Returns a key that depends on these parts and on nothing else.
    static func key(from parts: [String?]) -> String {
        var bytes: [UInt8] = []
        for part in parts {
            // Unicode NFC, because some systems store an accent as part of its letter and others as a separate scalar.
            bytes += Text.composed(part ?? "")
            bytes.append(0xFF)
        }
        return "import-" + String(Sodium.sha256(bytes).prefix(16).reduce(0) { $0 << 8 | UInt128($1) }, radix: 16)
    }

    /// A zip without what a spreadsheet or a typist may change: its case, spaces and leading zeros.
    static func plainZip(_ zip: String) -> String { String(zip.uppercased().filter { $0 != " " }.drop { $0 == "0" }) }

    /// The items are sorted, so that sorting a sheet's rows does not change their order's key.
    static func content(of items: [ItemForm], flavor: (ItemForm) -> String?) -> String {
        let lines = items.map { item in
            let parts: [String?] = [
                flavor(item), item.quantity.map(String.init), String(item.hasFrosting), String(item.hasSprinkles),
                item.name, item.unitCents.map(String.init), item.taxClass,
            ]
            return (parts.map { $0 ?? "" } + item.extras.map { $0.lowercased() }.sorted()).joined(separator: "\t")
        }
        return lines.sorted().joined(separator: "\n")
    }

    /// This list is not made from the table of fields on purpose: a new field must not change an old row's key.
    private static func content(of form: OrderForm) -> [String?] {
        let (items, details) = (form.allItems, form.customer)
        let isOneFlavor = items.count == 1 && !items[0].isCustom
        let cakes = isOneFlavor ? items[0] : ItemForm()
        let flat: [String?] = [
            flavor(of: cakes), cakes.quantity.map(String.init), String(cakes.hasSpecialRequest),
            String(cakes.hasFrosting), String(cakes.hasSprinkles), details[.name], details[.streetAddress],
            details[.city], details[.zip].map(plainZip), details[.country], details[.note], form.dueDate?.description,
        ]
        return isOneFlavor ? flat : flat + [content(of: items, flavor: flavor(of:))]
    }

    /// A product stands as a flavor does, so a row keeps its key when a flavor is made a product. Its choices and its
    /// message are left out, so that a row in which they were edited is known as the same order.
    private static func flavor(of item: ItemForm) -> String? {
        (item.flavorName ?? item.product)?.lowercased() ?? item.flavorIndex.map(String.init)
    }
}
