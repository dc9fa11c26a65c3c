import CupcakeProtocol
import CupcakeValues
import Parsing

/// What a column of a table, or a key of a JSON object, stands for.
enum Column: Hashable {
    case field(OrderField)
    /// A due date whose time is left out.
    case day
    /// A due date or a slot under a heading such as "Pickup date", which also gives the handover.
    case pickup(OrderField)
    /// How many of this flavor or product.
    case count(of: String)
    /// A product's name, which its choices may follow. It may also hold a flavor.
    case product
    /// Some of a product's choices, and what is piped on it.
    case choices, message
    /// The choice for the option of this name.
    case option(String)
    /// Whether the cakes get this extra.
    case extra(String)
    case key, expectedTotalCents, status, id
    /// Rows with the same value are the items of one order.
    case group
    /// A column that an export adds, by its name in lower case. Most are worked out anew, and so are not read.
    case exported(String)
    case skipped

    /// The names that `--column` takes, besides the menu's.
    static let names =
        OrderField.allCases.map { Column.field($0).name }
        + [Column.product, .choices, .message, .day, .key, .expectedTotalCents, .status, .group].map(\.name)

    /// Headings other than the names in a request, as their letters and digits.
    private static let headings: [Column: String] = [
        .field(.quantity): "qty howmany numberofcakes numberofcupcakes",
        .field(.name): "customer customername fullname yourname",
        .field(.streetAddress): "address deliveryaddress shippingaddress",
        .field(.city): "town towncity",
        .field(.note): "notes comment comments specialinstructions",
        .field(.dueDate): "due deliverydate datedue dateneeded daterequired",
        .field(.slot): "timeslot deliverytime deliveryslot",
        .field(.handover): "pickupordelivery deliveryorpickup collectionordelivery deliverymethod shippingmethod",
        .field(.phone): "phonenumber telephone telephonenumber tel mobile mobilenumber contactnumber",
        .field(.email): "emailaddress",
        .field(.allergies): "allergy allergens anyallergies dietaryrequirements",
        .field(.staffNote): "staffnotes internalnote internalnotes",
        .product: "product productname", .choices: "choices options variant variation",
        .message: "message cakemessage messageoncake inscription",
        .pickup(.dueDate): "pickupdate collectiondate", .pickup(.slot): "pickuptime collectiontime",
        .key: "key", .expectedTotalCents: "expectedtotalcents", .status: "status orderstatus",
        .id: "id",
    ]
    private static let byHeading = Dictionary(
        uniqueKeysWithValues: headings.flatMap { column, list in list.split(separator: " ").map { (String($0), column) }
        })
    private static let exportedHeadings = Set(
        ExportColumn.all(perItem: true).map { $0.name.lowercased() }
            + ["erased", "price", "totals", "revision", "staffonly", "held", "payments"]
            + ["creditedcents", "keptcents", "costcents", "credits", "creditable"]
            + ["rates", "itempercents", "deliverypercents", "clashes", "walkin", "toolatetochange"]
            + ["totalfixed", "awaitingpayment", "prepaycents", "payby", "holdended"]
            + ["cards", "pendingrefundcents", "cardrefundablecents"])

    /// Looks up a heading as a shop without aliases understands it.
    init?(heading: String, menu: Menu) {
        let plain = heading.lettersAndDigits
        if let column = Self.byHeading[plain] {
            self = column
        } else if case .field(let field) = Spellings.standard[plain] {
            self = .field(field)
        } else if let listing = menu.listings.first(where: { $0.name.lettersAndDigits == plain }), !plain.isEmpty {
            self = .count(of: listing.name)
        } else if let extra = menu.extras.first(where: { $0.name.lettersAndDigits == plain }), !plain.isEmpty {
            self = .extra(extra.name)
        } else if Self.exportedHeadings.contains(plain) {
            self = .exported(plain)
        } else if let option = menu.products.flatMap(\.options).first(where: { $0.name.lettersAndDigits == plain }),
            !plain.isEmpty
        {
            self = .option(option.name)
        } else {
            return nil
        }
    }

    var field: OrderField? {
        switch self {
        case .field(let field), .pickup(let field): field
        case .day: .dueDate
        default: nil
        }
    }

    /// Whether the column says what is ordered, and so may differ between the rows of one order.
    var isOfItems: Bool {
        switch self {
        case .field(let field): field.isOfItem || field == .items
        case .count, .extra, .product, .choices, .message, .option: true
        default: false
        }
    }

    /// Whether the column holds text that may have several lines.
    var hasLines: Bool {
        if case .text(let rule) = field?.kind { rule.style == .lines } else { false }
    }

    /// The column's name in a message, and for `--column`.
    var name: String {
        switch self {
        case .field(let field): field == .type ? "flavor" : field.description
        case .pickup(let field): "\(field) of a pickup"
        case .count(let name), .extra(let name), .option(let name), .exported(let name): name
        case .skipped: "(left out)"
        default: "\(self)"
        }
    }
}
