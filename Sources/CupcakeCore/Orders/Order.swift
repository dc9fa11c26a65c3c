public enum OrderStatus: String, CaseIterable, Sendable {
    case accepted, preparing, ready, delivered, cancelled

    /// Whether the shop still has work to do on the order.
    public var isOpen: Bool { self != .delivered && self != .cancelled }

    /// The step after this one, short of cancelling.
    public var next: OrderStatus? {
        switch self {
        case .accepted: .preparing
        case .preparing: .ready
        case .ready: .delivered
        case .delivered, .cancelled: nil
        }
    }
}

/// The parts of an order's total, in cents.
public struct Price: Equatable, Sendable {
    public let cakes: Int
    public let flavor: Int
    public let frosting: Int
    public let sprinkles: Int

    package init(cakes: Int, flavor: Int, frosting: Int, sprinkles: Int) {
        self.cakes = cakes
        self.flavor = flavor
        self.frosting = frosting
        self.sprinkles = sprinkles
    }

    public var totalCents: Int { cakes + flavor + frosting + sprinkles }
}

/// An order that the shop has accepted.
public struct Order: Equatable, Identifiable, Sendable {
    /// 1, 2, 3 and so on: for people.
    public package(set) var number = 0
    /// Whoever holds this may read the order.
    public package(set) var id = ""
    public package(set) var status = OrderStatus.accepted
    public package(set) var placedAt = Timestamp(secondsSince1970: 0)
    public package(set) var dueDate = Day(index: 0)

    /// The flavor's index on the menu when the order was placed.
    public package(set) var type = 0
    public package(set) var flavor = ""
    public package(set) var quantity = 0
    public package(set) var specialRequestEnabled = false
    public package(set) var extraFrosting = false
    public package(set) var addSprinkles = false
    public package(set) var currency = ""
    public package(set) var price = Price(cakes: 0, flavor: 0, frosting: 0, sprinkles: 0)

    public package(set) var name = ""
    public package(set) var streetAddress = ""
    public package(set) var city = ""
    public package(set) var zip = ""
    public package(set) var country: String?
    public package(set) var note: String?
    /// Whether the name, address and note have been removed.
    public package(set) var isErased = false

    package init() {}

    public var totalCents: Int { price.totalCents }

    public var summary: OrderSummary {
        OrderSummary(number: number, status: status, flavor: flavor, quantity: quantity)
    }

    package mutating func erase() {
        (name, streetAddress, city, zip, country, note, isErased) = ("", "", "", "", nil, nil, true)
    }

    /// Whether a search for this folded text finds the order.
    package func matches(search text: [UInt8]) -> Bool {
        [name, streetAddress, city, zip, note ?? "", flavor].contains { Text.contains($0, folded: text) }
    }
}

/// As much of an order as the feed tells everyone.
public struct OrderSummary: Equatable, Sendable {
    public let number: Int
    public let status: OrderStatus
    public let flavor: String
    public let quantity: Int

    package init(number: Int, status: OrderStatus, flavor: String, quantity: Int) {
        self.number = number
        self.status = status
        self.flavor = flavor
        self.quantity = quantity
    }
}

/// How a request names an order. An id is its number, a dash and a secret, so ids need no index.
package enum OrderReference: Equatable, Sendable {
    case number(Int)
    case id(String)

    package init(_ text: String) { self = Int(text).map(Self.number) ?? .id(text) }

    /// The number that it claims. Only the stored order can confirm an id.
    package var number: Int? {
        switch self {
        case .number(let number): number
        case .id(let id): Int(id.prefix { $0 != "-" })
        }
    }

    package func names(_ order: Order) -> Bool {
        guard case .id(let id) = self else { return number == order.number }
        // Every byte is compared, so that timing tells nothing about the secret.
        return id.utf8.count == order.id.utf8.count && zip(id.utf8, order.id.utf8).reduce(0) { $0 | ($1.0 ^ $1.1) } == 0
    }
}
