import CupcakeCore
import CupcakeProtocol
import JSON

public struct Quote: Equatable, Sendable {
    public let flavor: String
    public let currency: String
    public let price: Price
    public let dueDate: Day

    public var totalCents: Int { price.totalCents }
}

public struct Confirmation: Equatable, Sendable {
    public let order: Order
    /// Whether the key had placed this order already.
    public let isDuplicate: Bool
}

public struct OrderPage: Sendable {
    public let orders: [Order]
    /// What to pass as `after` for the next page, or nil if this is the last.
    public let next: Int?
    let position: FeedPosition
}

extension Call where Value == Menu {
    public static var menu: Call { Call(.menuGet, decode: read) }

    public static func mark(flavor: String, soldOut: Bool) -> Call {
        Call(
            .menuSoldOut,
            arguments: {
                $0.member("flavor", flavor)
                $0.member("soldOut", soldOut)
            }, decode: read)
    }

    private static func read(_ json: JSON) -> Menu? { json["menu"].flatMap(Menu.init(json:)) }
}

extension Call {
    fileprivate init(
        _ operation: Operation, order: NewOrder, arguments: @escaping @Sendable (inout JSONWriter) -> Void,
        decode: @escaping @Sendable (JSON) -> Value?
    ) {
        self.init(
            operation,
            arguments: { writer in
                arguments(&writer)
                writer.key("order")
                writer.value(encoded: (try? order.json.get()) ?? [])
            }, decode: decode)
        if case .failure(let refusal) = order.json { obstacle = refusal }
    }
}

extension Call where Value == Quote {
    /// Checks and prices an order without placing it. Unless it is to be `complete`, its address may be left out.
    public static func quote(_ order: NewOrder, complete: Bool = false) -> Call {
        quote(order, complete: complete, backdated: false)
    }

    package static func quote(_ order: NewOrder, complete: Bool, backdated: Bool) -> Call {
        Call(.orderQuote, order: order) {
            $0.member("complete", complete ? true : nil)
            $0.member("backdated", backdated ? true : nil)
        } decode: { json in
            guard let flavor = json["flavor"]?.string, let currency = json["currency"]?.string,
                let price = json["price"].flatMap(Price.init(json:)), let due = json["dueDate"].flatMap(Day.init(json:))
            else { return nil }
            return Quote(flavor: flavor, currency: currency, price: price, dueDate: due)
        }
    }
}

extension Call where Value == Confirmation {
    /// Places an order once, however often it is sent with this key.
    public static func place(_ order: NewOrder, key: String = randomKey(), expectedTotalCents: Int? = nil) -> Call {
        place(order, key: key, expectedTotalCents: expectedTotalCents, backdated: false)
    }

    package static func place(_ order: NewOrder, key: String, expectedTotalCents: Int?, backdated: Bool) -> Call {
        Call(.orderPlace, order: order) {
            $0.member("key", key)
            $0.member("expectedTotalCents", expectedTotalCents)
            $0.member("backdated", backdated ? true : nil)
        } decode: { json in
            Order(inReply: json).map { Confirmation(order: $0, isDuplicate: json["duplicate"]?.bool == true) }
        }
    }
}

/// An order is named by its id, or for staff by its number.
extension Call where Value == Order {
    public static func order(_ order: String) -> Call { about(order, .orderGet) }

    public static func update(_ order: String, to status: OrderStatus) -> Call {
        about(order, .orderUpdate) { $0.member("status", status.rawValue) }
    }

    /// Removes the name, address and note of a delivered or cancelled order for good.
    public static func erase(_ order: String) -> Call { about(order, .orderErase) }

    /// Gives the lease its full time again.
    public static func extend(_ order: String, lease: String) -> Call {
        about(order, .kitchenExtend) { $0.member("lease", lease) }
    }

    /// Puts the order back in the queue.
    public static func release(_ order: String, lease: String) -> Call {
        about(order, .kitchenRelease) { $0.member("lease", lease) }
    }

    /// Makes the order ready.
    public static func finish(_ order: String, lease: String) -> Call {
        about(order, .kitchenFinish) { $0.member("lease", lease) }
    }

    private static func about(
        _ order: String, _ operation: Operation, _ more: @escaping @Sendable (inout JSONWriter) -> Void = { _ in }
    ) -> Call {
        Call(
            operation,
            arguments: {
                $0.member("order", order)
                more(&$0)
            }, decode: Order.init(inReply:))
    }
}

extension Call where Value == OrderPage {
    /// Orders by number, starting after the given one.
    public static func orders(_ filter: OrderFilter = OrderFilter(), after: Int? = nil, limit: Int? = nil) -> Call {
        Call(.orderList) { writer in
            if !filter.statuses.isEmpty { writer.member("status", filter.statuses.map(\.rawValue)) }
            writer.member("since", filter.since?.description)
            writer.member("until", filter.until?.description)
            writer.member("dueDate", filter.dueDate?.description)
            writer.member("search", filter.search)
            writer.member("after", after)
            writer.member("limit", limit)
        } decode: { json in
            guard let orders = json["orders"]?.all(Order.init(json:)), let position = FeedPosition(json: json)
            else { return nil }
            return OrderPage(orders: orders, next: json["next"]?.int, position: position)
        }
    }
}

/// An order that one worker has taken.
public struct Job: Equatable, Sendable {
    public let order: Order
    public let lease: String
    public let leaseSeconds: Int
}

extension Call where Value == Job? {
    /// Takes the next order that is due, waiting up to `waitSeconds` for one. Nil if there is none.
    public static func claim(leaseSeconds: Int? = nil, waitSeconds: Int = 0, key: String = randomKey()) -> Call {
        var call = Call(.kitchenClaim) {
            $0.member("leaseSeconds", leaseSeconds)
            $0.member("waitSeconds", waitSeconds)
            $0.member("key", key)
        } decode: { json in
            guard json["order"] != nil else { return .some(nil) }
            guard let order = Order(inReply: json), let lease = json["lease"]?.string,
                let seconds = json["leaseSeconds"]?.int
            else { return nil }
            return Job(order: order, lease: lease, leaseSeconds: seconds)
        }
        call.extraMilliseconds = min(max(waitSeconds, 0), 86400) * 1000
        return call
    }
}

extension Call where Value == [DaySales] {
    /// Sales by the day they were placed, without cancelled orders.
    public static func report(since: Day? = nil, until: Day? = nil) -> Call {
        Call(.reportGet) {
            $0.member("since", since?.description)
            $0.member("until", until?.description)
        } decode: {
            $0["days"]?.all(DaySales.init(json:))
        }
    }
}

extension Order {
    fileprivate init?(inReply json: JSON) {
        guard let member = json["order"] else { return nil }
        self.init(json: member)
    }
}

extension JSON {
    /// An array's elements, if every one can be read.
    func all<Element>(_ read: (JSON) -> Element?) -> [Element]? {
        guard let items = array else { return nil }
        let elements = items.compactMap(read)
        return elements.count == items.count ? elements : nil
    }
}
