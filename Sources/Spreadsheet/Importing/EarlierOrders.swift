import CupcakeClient
import Parsing

/// A row that has been read, and what the shop already has of it.
struct KeyedRow {
    /// The parts of a stored order that a plan needs. Keeping whole orders would take far more memory.
    struct Stored {
        let number: Int
        let status: OrderStatus
        let hasPayments: Bool

        init(_ order: Order) { (number, status, hasPayments) = (order.number, order.status, !order.payments.isEmpty) }
    }

    enum Match {
        /// The row's key or id leads to this order, and the order is what the row asks for.
        case own(Stored)
        /// The order is what the row asks for, under another key: the rows were sorted, or this one was called new.
        case moved(Stored)
        /// The row's key or id leads to this order, but the row asks for something else.
        case edited(Stored, [OrderField])
        /// An earlier import placed this order, which no row accounts for, with the row's cakes, day and customer.
        case similar(Stored)

        var order: Stored {
            switch self {
            case .own(let order), .moved(let order), .edited(let order, _), .similar(let order): order
            }
        }
    }

    let order: SheetOrder
    let key: RowKeys.Key
    var match: Match?
}

/// Finds the orders that a sheet's rows have placed before, or may have.
struct EarlierOrders {
    /// A row without a date is compared with the open orders, and with those placed in this many days.
    private static let recentDays = 90
    /// A row is compared field by field with at most this many orders that resemble it.
    private static let mostComparisons = 100

    let client: CupcakeClient
    let greeting: Greeting
    let menu: Menu
    /// The fields that the sheet has columns for.
    let fields: Set<OrderField>
    let isBatch: Bool

    func match(_ rows: inout [KeyedRow]) async throws {
        for piece in rows.indices.pieces { try await matchByKey(&rows[piece]) }
        // Only staff may list orders.
        guard greeting.isStaff else { return }
        var lowestNumber = 0
        if isBatch {
            // A batch is meant to repeat earlier ones, so it is compared only with the orders of its own first run.
            guard let index = rows.firstIndex(where: { $0.match != nil }), let first = rows[index].match else { return }
            // That run began at most one order number earlier for each row above this one.
            lowestNumber = first.order.number - index
        }
        try await matchByContent(&rows, from: lowestNumber)
    }

    private func matchByKey(_ rows: inout ArraySlice<KeyedRow>) async throws {
        // An exported order may be this shop's own. A copy of its row is another order.
        let idCalls = rows.map { row -> Call<Order>? in
            guard !isBatch, row.key.number == 1, let id = row.order.id, Int(id) == nil else { return nil }
            return .order(id)
        }
        let byID = try await client.replies(to: idCalls).map { try? $0?.value }
        let byKey = try await client.replies(to: rows.map { Call<Order>.order(key: $0.key.text) }).map {
            try? $0?.value
        }
        var retries = [Call<Confirmation>?](repeating: nil, count: rows.count)
        for (offset, index) in rows.indices.enumerated() {
            guard let order = byID[offset] ?? byKey[offset] else { continue }
            let row = rows[index]
            let differences = row.order.differences(from: order, in: fields, menu: menu)
            rows[index].match = differences.isEmpty ? .own(.init(order)) : .edited(.init(order), differences)
            // The order may have been amended since. Its key is taken, so sending the row again places nothing, and the
            // daemon says whether the row is still what was first placed.
            guard !differences.isEmpty, byID[offset] == nil else { continue }
            retries[offset] = row.order.placing(key: row.key.text, isStaff: greeting.isStaff)
        }
        for (index, reply) in zip(rows.indices, try await client.replies(to: retries)) {
            if let order = try? reply?.value.order { rows[index].match = .own(.init(order)) }
        }
    }

    /// Finds the rows whose order is under another key, and then those that only resemble an order.
    private func matchByContent(_ rows: inout [KeyedRow], from lowestNumber: Int) async throws {
        var claimed: Set<Int> = []
        var unsettled: [Int] = []
        for index in rows.indices {
            guard case .own(let order) = rows[index].match else {
                unsettled.append(index)
                continue
            }
            claimed.insert(order.number)
            if !order.status.isOpen { unsettled.append(index) }
        }
        let orders = try await importedOrders(like: unsettled.map { rows[$0].order.form }) {
            $0.number >= lowestNumber && !claimed.contains($0.number)
        }
        guard !orders.isEmpty else { return }
        let placedContents = Set(rows.compactMap { $0.match == nil ? nil : $0.key.digest })
        var byTrait = index(orders)
        // A row can have moved only among rows with its own content, so one of those must have been placed.
        for index in unsettled where rows[index].key.digest.map(placedContents.contains) == true {
            let row = rows[index]
            let after = if case .own(let closed) = row.match { closed.number } else { 0 }
            let alike = traits(of: row.order.form).flatMap { byTrait[$0]?.prefix(Self.mostComparisons) ?? [] }
            let same = alike.first {
                $0.number > after && !claimed.contains($0.number)
                    && row.order.differences(from: $0, in: fields, menu: menu).isEmpty
            }
            guard let same else { continue }
            claimed.insert(same.number)
            rows[index].match = .moved(.init(same))
        }
        byTrait = index(orders.filter { !claimed.contains($0.number) })
        for index in unsettled where rows[index].match == nil {
            let similar = traits(of: rows[index].order.form).lazy.compactMap { byTrait[$0]?.first }.first
            rows[index].match = similar.map { .similar(.init($0)) }
        }
    }

    /// Returns the imported orders that resemble any of these, the newest first.
    private func importedOrders(like forms: [OrderForm], where isWanted: (Order) -> Bool) async throws -> [Order] {
        let wanted = Set(forms.flatMap(traits))
        let undated = [
            OrderFilter(statuses: OrderStatus.allCases.filter(\.isOpen)),
            OrderFilter(since: .day(greeting.today + -Self.recentDays)),
        ]
        var found: [Int: Order] = [:]
        for filter in Set(forms.map(\.dueDate)).flatMap({ $0.map { [OrderFilter(dueDate: $0)] } ?? undated }) {
            try await client.forEachOrder(matching: filter) { order in
                if isWanted(order), traits(of: order).contains(where: wanted.contains) { found[order.number] = order }
            }
        }
        let orders = found.values.sorted { $0.number > $1.number }
        let histories = try await client.replies(to: orders.map { Call<[ShopEvent]>.history(of: $0.id) })
        // A record of the oldest format says neither who placed its order nor whether it was imported.
        return try zip(orders, histories).filter { try $1?.value.first.map { $0.isImported || $0.by == nil } ?? true }
            .map(\.0)
    }

    // MARK: Resemblance

    private func index(_ orders: [Order]) -> [String: [Order]] {
        var byTrait: [String: [Order]] = [:]
        for order in orders {
            for trait in traits(of: order) { byTrait[trait, default: []].append(order) }
        }
        return byTrait
    }

    /// A stored order resembles rows for its own day, and rows without a day.
    private func traits(of order: Order) -> [String] {
        [order.dueDate, nil].flatMap {
            traits(items: order.items.map(ItemForm.init), day: $0, customer: order.customer)
        }
    }

    private func traits(of form: OrderForm) -> [String] {
        // A row may have been imported without its products, before they were on the menu.
        let others = form.allItems.filter { $0.product == nil }
        let lists = [form.allItems] + (others.isEmpty || others.count == form.allItems.count ? [] : [others])
        return lists.flatMap { traits(items: $0, day: form.dueDate, customer: form.customer) }
    }

    /// Two orders resemble each other if they share a trait: their cakes and day, with a name, phone, email or street.
    private func traits(items: [ItemForm], day: Day?, customer: CustomerDetails) -> [String] {
        let cakes = items.map { "\($0.quantity ?? 0) \($0.menuName(on: menu) ?? "")" }.sorted().joined(
            separator: "\t")
        return [OrderField.name, .phone, .email, .streetAddress].compactMap { field in
            guard let text = customer[field]?.lettersAndDigits else { return nil }
            // A phone number's last digits are the same with and without its country's prefix.
            return "\(cakes)\n\(day?.description ?? "")\n\(field)\n\(field == .phone ? String(text.suffix(8)) : text)"
        }
    }
}

extension SheetOrder {
    func options(isStaff: Bool) -> PlacingOptions {
        var options = PlacingOptions()
        options.purpose = isExported ? .backdatedOrder : .order
        options.expectedTotalCents = expectedTotalCents
        options.isImported = isStaff
        return options
    }

    func placing(key: String, isStaff: Bool) -> Call<Confirmation> {
        .place(NewOrder(json: json), key: key, options: options(isStaff: isStaff))
    }
}
