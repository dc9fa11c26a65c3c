import CupcakeProtocol
import CupcakeValues

/// An order whose placing, amendment or payment is stored.
public struct Confirmation: Equatable, Sendable {
    /// The order as it is now.
    public let order: Order
    /// Whether the key had done this already.
    public let isDuplicate: Bool

    init(_ reply: OrderReply) {
        order = reply.order
        isDuplicate = reply.isDuplicate
    }
}

/// One page of a list of orders.
public struct OrderPage: Sendable {
    /// By number.
    public let orders: [Order]
    /// What to pass as `after` for the next page, or nil if this is the last.
    public let next: Int?
    let position: FeedPosition
}

extension Call where Value == Menu {
    /// Gets the menu, with what is sold out.
    public static var menu: Call { Call(GetMenu(), value: \.menu) }

    /// Marks a flavor as sold out for every day, or as back in stock. For staff.
    public static func mark(flavor: String, soldOut: Bool) -> Call { mark(flavor, soldOut: soldOut) }

    /// Marks a flavor or a product as sold out, or as back in stock, for one day or for all. For staff.
    public static func mark(_ name: String, soldOut: Bool, on day: Day? = nil) -> Call {
        Call(MarkSoldOut(flavor: .name(name), isSoldOut: soldOut, day: day), value: \.menu)
    }
}

extension Call where Value == ShopInfo {
    /// Gets the shop's name and contact details, and what an order form needs to know of its rules.
    public static var shop: Call { Call(GetMenu(), value: \.shop) }
}

extension Call where Value == [Slot] {
    /// Lists the slots that an order could name, full ones included. By default it covers two weeks.
    public static func slots(for handover: Handover? = nil, since: Day? = nil, until: Day? = nil) -> Call {
        Call(ListSlots(for: handover, since: since, until: until), value: \.slots)
    }
}

extension Call where Value == [DaySummary] {
    /// Lists what can still be ordered for each day. By default it covers two weeks.
    public static func days(since: Day? = nil, until: Day? = nil) -> Call {
        Call(ListDays(since: since, until: until), value: \.days)
    }
}

extension Call where Value == Quote {
    /// Checks and prices an order without placing it. Unless it is to be `complete`, its address may be left out.
    ///
    /// With `override`, which is for staff, the shop's rules and the menu's range do not apply.
    public static func quote(_ order: NewOrder, complete: Bool = false, override: Bool = false) -> Call {
        var options = PlacingOptions()
        options.purpose = complete ? .order : .quote
        options.isOverride = override
        return quote(order, options: options)
    }

    /// Checks and prices a sale over the counter without making it. For staff.
    public static func quoteWalkIn(_ order: NewOrder) -> Call {
        var options = PlacingOptions()
        (options.purpose, options.isWalkIn) = (.quote, true)
        return quote(order, options: options)
    }

    package static func quote(_ order: NewOrder, options: PlacingOptions) -> Call {
        Call(order.argument.map { QuoteOrder($0, options: options) }) { $0 }
    }
}

extension Call where Value == Confirmation {
    /// Places an order once, however often it is sent with this key.
    ///
    /// With `override`, which is for staff, the shop's rules and the menu's range do not apply.
    public static func place(
        _ order: NewOrder, key: String = randomKey(), expectedTotalCents: Int? = nil, override: Bool = false
    ) -> Call {
        var options = PlacingOptions()
        options.expectedTotalCents = expectedTotalCents
        options.isOverride = override
        return place(order, key: key, options: options)
    }

    /// Sells over the counter: the order is placed, paid in full and delivered in one step. For staff.
    ///
    /// It needs only items. `method` is a word such as `cash`.
    public static func walkIn(
        _ order: NewOrder, method: String, key: String = randomKey(), expectedTotalCents: Int? = nil
    ) -> Call {
        var options = PlacingOptions()
        (options.isWalkIn, options.expectedTotalCents) = (true, expectedTotalCents)
        let operation = order.argument.map {
            var place = PlaceOrder($0, key: key, options: options)
            place.method = method
            return place
        }
        return Call(operation, value: Confirmation.init)
    }

    package static func place(_ order: NewOrder, key: String, options: PlacingOptions) -> Call {
        Call(order.argument.map { PlaceOrder($0, key: key, options: options) }, value: Confirmation.init)
    }
}

/// An order is named by its id, or for staff by its number.
extension Call where Value == Order {
    /// Gets an order.
    public static func order(_ order: String) -> Call { Call(GetOrder(.order(OrderReference(order))), value: \.order) }

    /// Gets the order that this caller placed with the key. A customer's key must have 16 bytes or more.
    public static func order(key: String) -> Call { Call(GetOrder(.key(key)), value: \.order) }

    /// Removes the personal details of a delivered or cancelled order for good. For staff.
    public static func erase(_ order: String) -> Call { Call(EraseOrder(OrderReference(order)), value: \.order) }
}

extension Call where Value == OrderPage {
    /// Lists orders by number, starting after the given one. For staff.
    public static func orders(_ filter: OrderFilter = OrderFilter(), after: Int? = nil, limit: Int? = nil) -> Call {
        Call(ListOrders(filter, after: after, limit: limit)) {
            OrderPage(orders: $0.orders, next: $0.next, position: $0.position)
        }
    }
}
