/// How a request names an order: by its number, or by the text of its `OrderID`.
package enum OrderReference: Hashable, Sendable {
    case number(Int)
    case id(String)

    package init(_ text: String) { self = Int(text).map(Self.number) ?? .id(text) }

    /// The number that it gives. Whether an id's secret is right can only be seen from the stored order.
    package var number: Int? {
        switch self {
        case .number(let number): number
        case .id(let id): Int(id.prefix { $0 != "-" })
        }
    }

    package var isID: Bool {
        if case .id = self { true } else { false }
    }

    package func names(_ order: Order) -> Bool {
        guard case .id(let id) = self else { return number == order.number }
        let (given, right) = (id.utf8, order.id.utf8)
        // Every byte is compared, so that timing tells nothing about the secret.
        return given.count == right.count && zip(given, right).reduce(0) { $0 | ($1.0 ^ $1.1) } == 0
    }
}
