import Arguments
import CupcakeClient
import CupcakeValues

/// An order as the command line gives it: in options, which a person's answers may complete, or in a file.
struct GivenOrder {
    /// The cakes of an order of one flavor, as `--type` and its companions give them.
    struct SingleFlavor: Equatable {
        var flavor: String?
        var quantity: Int?
        var hasFrosting = false
        var hasSprinkles = false
    }

    private static let type = Option(
        "type", aliases: ["flavor"], value: "FLAVOR", help: "In place of --item: one flavor, by name or index")
    private static let quantity = Option("quantity", value: "N", help: "How many cakes of that flavor")
    private static let frosting = Option("frosting", help: "Add extra frosting to them")
    private static let sprinkles = Option("sprinkles", help: "Add sprinkles to them")
    private static let file = Option(
        "file", value: "FILE", help: "Read the order from a JSON file, or - for standard input", completion: .file)
    private static let singleFlavorOptions = [type, quantity, frosting, sprinkles]
    private static let parts = [OrderOptions.item] + singleFlavorOptions + OrderOptions.details
    static let options = parts + [OrderOptions.override, file, .encoding]

    var fields: OrderFields
    /// Used only if `fields` has no items.
    var cakes: SingleFlavor
    let saved: OrderFromFile?
    let isOverride: Bool
    private let itemLabels: [String]

    init(_ session: Session) async throws {
        let given = session.given
        try given.forbid(Self.file, with: Self.parts)
        try given.forbid(OrderOptions.item, with: Self.singleFlavorOptions)
        guard given.has(Self.file) || !given.has(.encoding) else { throw UsageError("--encoding needs --file") }
        cakes = SingleFlavor(
            flavor: given.value(Self.type),
            quantity: try given.value(Self.quantity, expected: "a whole number") { Int($0) },
            hasFrosting: given.has(Self.frosting), hasSprinkles: given.has(Self.sprinkles))
        saved = try given.value(Self.file).map { try OrderFromFile(path: $0, encoding: given.encoding()) }
        isOverride = given.has(OrderOptions.override)
        itemLabels = given.values(OrderOptions.item).map { OrderOptions.label(of: $0, in: OrderOptions.item) }
        fields = try await OrderOptions.fields(in: session) { try await session.fetch(.menu).currency }
        fields.items = try await OrderOptions.items(of: OrderOptions.item, in: session)
    }

    /// Whether nothing has been said yet about what to bake.
    var lacksItems: Bool { saved == nil && fields.items == nil && cakes == SingleFlavor() }

    var order: NewOrder {
        if let saved { return saved.order }
        guard fields.items == nil else { return NewOrder(fields) }
        var item = ItemForm()
        item.flavor = cakes.flavor.map(FlavorChoice.name)
        item.quantity = cakes.quantity
        item[.frosting] = cakes.hasFrosting
        item[.sprinkles] = cakes.hasSprinkles
        var flat = fields
        flat.flatCakes = NewItem(typed: item)
        return NewOrder(flat)
    }

    /// Returns an error that lists each fault under its option's name, unless the order came from a file.
    func explaining(_ error: any Error) -> CommandError {
        CommandError(error, summary: "the order was refused") { fault in
            guard saved == nil else { return fault.field }
            guard fields.items == nil, fault.isAboutItems else {
                return OrderOptions.label(of: fault, items: itemLabels)
            }
            return (fault.isAboutName ? Self.type : Self.quantity).spelling
        }
    }
}

extension FieldFault {
    /// Whether the fault is in which flavor or product was named.
    var isAboutName: Bool { ["type", "flavor", "product"].contains(lastKey) }

    /// Whether the fault is about what is ordered, rather than when, where or for whom.
    var isAboutItems: Bool { itemIndex != nil || ["items", "type", "quantity"].contains(field) }
}
