import Arguments
import CupcakeClient
import Parsing

/// The orders of one customer. The shop keeps no accounts, so they are found by what the customer gave with each.
struct CustomerOrders {
    static let operand = Operand(
        "WHO", help: "The customer's email address, phone number or full name; give each that they have used",
        count: .oneOrMore)

    /// By number.
    let orders: [Order]
    /// Orders that may be theirs too: they mention one of the terms, or have the name on one of their orders.
    private let others: [Order]

    init(_ session: Session) async throws {
        var found: [Int: Order] = [:]
        var theirs: [Int: Order] = [:]
        let client = try session.client
        for term in session.given.operands {
            guard !term.lettersAndDigits.isEmpty else { throw UsageError("WHO must not be empty") }
            var matches: [Order] = []
            try await client.forEachOrder(matching: OrderFilter(search: term)) { order in
                found[order.number] = order
                if order.isNamed(term) || order.hasContact(term) { matches.append(order) }
            }
            try Self.checkOnePerson(has: matches.filter { $0.isNamed(term) })
            for order in matches { theirs[order.number] = order }
        }
        for name in Set(theirs.values.map(\.name)) where !name.isEmpty {
            try await client.forEachOrder(matching: OrderFilter(search: name)) {
                if $0.isNamed(name) { found[$0.number] = $0 }
            }
        }
        orders = theirs.values.sorted { $0.number < $1.number }
        others = found.values.filter { theirs[$0.number] == nil }.sorted { $0.number < $1.number }
        guard orders.isEmpty else { return }
        warnOfOthers()
        throw CommandError(Refusal(.notFound, "no order has that email address, phone number or full name"))
    }

    func warnOfOthers() {
        guard !others.isEmpty else { return }
        Screen.error.warn("left out, as perhaps somebody else's: \(others.numbersInWords); check with `order show`")
    }

    /// Two people can share a name, and neither may be given the other's data.
    private static func checkOnePerson(has orders: [Order]) throws {
        for (index, order) in orders.enumerated() {
            guard let other = orders[..<index].first(where: { !$0.hasCustomer(of: order) }) else { continue }
            throw CommandError(
                Refusal(
                    .conflict,
                    "\([other, order].numbersInWords) have that name but different details, so may be two people's; "
                        + "give the customer's email address or phone number instead"))
        }
    }
}

extension [Order] {
    /// Such as "order 3" or "orders 3, 5 and 8".
    var numbersInWords: String { "order\(count == 1 ? "" : "s") \(listed(map { String($0.number) }))" }
}

extension Order {
    fileprivate func isNamed(_ term: String) -> Bool { Text.searchable(name) == Text.searchable(term) }

    fileprivate func hasContact(_ term: String) -> Bool {
        if term.contains("@") { return email?.lowercased() == term.trimmed.lowercased() }
        guard !term.contains(where: \.isLetter), let phone else { return false }
        // A number is the same with its country's code, and with the zero that takes the code's place at home.
        let numbers = [term, phone].map {
            $0.normalized.replacing("(0)", with: "").filter(\.isNumber).drop { $0 == "0" }
        }
        .sorted { $0.count < $1.count }
        let (short, long) = (numbers[0], numbers[1])
        let hasCode =
            [term, phone].contains { $0.first == "+" || $0.hasPrefix("00") } || long.count == 11 && short.count == 10
        return short == long
            || hasCode && short.count >= 7 && long.count - short.count <= 3 && long.suffix(short.count) == short
    }
}
