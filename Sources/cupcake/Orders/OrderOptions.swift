import Arguments
import CupcakeClient
import Parsing

/// The options that give an order's fields, which placing, quoting and amending share.
enum OrderOptions {
    /// A field of text.
    struct TextField: Sendable {
        let field: OrderField
        let path: any WritableKeyPath<OrderFields, String?> & Sendable
        /// The field's name in a question.
        let label: String
        let option: Option
    }

    /// The text fields, in the order that the interview asks for them.
    static let texts = [
        TextField(
            field: .name, path: \.name, label: "Name",
            option: Option("name", value: "NAME", help: "Who the order is for")),
        TextField(
            field: .phone, path: \.phone, label: "Phone",
            option: Option("phone", value: "NUMBER", help: "The customer's phone number")),
        TextField(
            field: .email, path: \.email, label: "Email",
            option: Option("email", value: "ADDRESS", help: "The customer's email address")),
        TextField(
            field: .streetAddress, path: \.streetAddress, label: "Street",
            option: Option("street", value: "STREET", help: "The street address")),
        TextField(field: .city, path: \.city, label: "City", option: Option("city", value: "CITY", help: "The city")),
        TextField(
            field: .zip, path: \.zip, label: "Zip",
            option: Option("zip", aliases: ["postcode"], value: "ZIP", help: "The zip or postal code")),
        TextField(
            field: .country, path: \.country, label: "Country",
            option: Option("country", value: "CODE", help: "A two-letter country code, such as US")),
        TextField(
            field: .allergies, path: \.allergies, label: "Allergies",
            option: Option("allergies", value: "TEXT", help: "What the kitchen must know about allergies")),
        TextField(
            field: .note, path: \.note, label: "Note",
            option: Option("note", value: "TEXT", help: "The customer's note for the shop")),
        TextField(
            field: .staffNote, path: \.staffNote, label: "Staff note",
            option: Option("staff-note", value: "TEXT", help: "A note that the customer never sees (staff only)")),
    ]
    static let item = Option(
        "item", value: "ITEM", help: "Such as '6 red velvet + frosting' or '1 celebration cake (8 inch)'",
        repeatable: true)
    static let due = Option.due(help: "The day that it is due")
    static let slot = Option("slot", value: "TIME", help: "The start of its slot, such as 10:30")
    static let override = Option("override", help: "Pass over the shop's rules, such as the cutoff (staff only)")
    private static let handover = HandoverOptions {
        $0 == .pickup ? "The customer collects it" : "The shop delivers it"
    }
    private static let discount = Option(
        "discount", value: "AMOUNT", help: "What comes off the items: 10%, an amount, or none (staff only)")

    /// The options that `fields` reads.
    static let details = handover.all + [due, slot] + texts.map(\.option) + [discount]

    /// Returns what the options give, but for the items. The currency is asked for only if there is a discount.
    static func fields(in session: Session, currency: () async throws -> String) async throws -> OrderFields {
        let given = session.given
        var fields = OrderFields()
        fields.handover = try handover.choice(in: given)
        fields.slot = try given.value(slot, expected: TimeOfDay.spellings, TimeOfDay.init(typed:))
        for text in texts { fields[keyPath: text.path] = given.value(text.option) }
        fields.dueDate = try await session.dueDay(due)
        fields.clearsDiscount = given.value(discount) == ""
        if let typed = given.value(discount), !fields.clearsDiscount {
            let currency = Currency(try await currency())
            do { fields.discount = try Discount(typed: typed, in: currency) } catch {
                throw UsageError("\(discount.spelling): \(error)")
            }
        }
        return fields
    }

    /// Returns the items that an option gives, or nil if it was not used.
    static func items(of option: Option, in session: Session) async throws -> [NewItem]? {
        guard session.given.has(option) else { return nil }
        let parser = ItemParser(menu: try await session.fetch(.menu))
        return try session.given.values(option).map { text in
            do { return NewItem(typed: try parser.item(from: text)) } catch {
                throw UsageError("\(label(of: text, in: option)): \(error)")
            }
        }
    }

    /// How a message names one item, such as `--item '6 vanilla'`.
    static func label(of item: String, in option: Option) -> String {
        "\(option.spelling) \(shellQuoted(Text.excerpt(item)))"
    }

    /// How a message names the field that a fault is about. `items` has a label for each item that was sent.
    static func label(of fault: FieldFault, items: [String]) -> String {
        if let index = fault.itemIndex, items.indices.contains(index) {
            let option = fault.field.split(separator: ".choices.", maxSplits: 1).dropFirst().first.map(String.init)
            let part = option ?? ["quantity": "number", "message": "message"][fault.lastKey]
            return (part.map { "the \($0) in " } ?? "") + items[index]
        }
        let others: [OrderField: Option] = [.items: item, .dueDate: due, .slot: slot, .discount: discount]
        let field = OrderField(key: fault.field)
        let option = texts.first { $0.field == field }?.option ?? field.flatMap { others[$0] }
        return option?.spelling ?? fault.field
    }
}

extension FieldFault {
    /// 1 for a fault in `items[1].quantity`.
    var itemIndex: Int? {
        let start = "items["
        return field.hasPrefix(start) ? Int(field.dropFirst(start.count).prefix(while: \.isNumber)) : nil
    }

    /// `quantity` for a fault in `items[1].quantity`, or in `quantity`.
    var lastKey: String { String(field.split(separator: ".").last ?? "") }
}

extension CommandError {
    /// Lists each of a refusal's faults on a line of its own, under a summary. Any other failure stays as it is.
    init(_ error: any Error, summary: String, label: (FieldFault) -> String) {
        self.init(error)
        guard let faults = refusal?.fields, !faults.isEmpty else { return }
        message = summary
        details = faults.map { "\(label($0)): \($0.message)" }
    }
}
