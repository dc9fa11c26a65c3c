import CupcakeClient
import Parsing
import Wording

/// What an import will do with each order of a file. Making a plan changes nothing in the shop.
package struct ImportPlan {
    enum Action {
        case place(SheetOrder, key: String)
        /// `owesPayment` is set if the order was placed, but the payment that was exported with it is still missing.
        case leavePlaced(note: String?, owesPayment: (number: Int, cents: Int)?)
        case leaveClosed
        case refuse(String)
    }

    /// Each heading, and what it is read as.
    package let columns: [(heading: String, meaning: String)]
    /// Whether damage kept part of the file from being read, so that it may hold more rows than were counted.
    package let isIncomplete: Bool
    private(set) var steps: [(place: String, action: Action)] = []
    let isStaff: Bool

    package var rowCount: Int { steps.count }

    /// The orders that are to be placed, with where each is in the file.
    package var newOrders:
        some Collection<(place: String, order: NewOrder, customer: CustomerDetails, options: PlacingOptions)>
    {
        steps.lazy.compactMap { [isStaff] in
            guard case .place(let order, _) = $0.action else { return nil }
            return ($0.place, NewOrder(json: order.json), order.form.customer, order.options(isStaff: isStaff))
        }
    }

    /// Reads the whole file, and looks for its rows among the shop's orders.
    package init(_ options: ImportOptions, menu: Menu, client: CupcakeClient) async throws {
        let sheet = try await Sheet(options) { heading in
            options.rules.first { !$0.indexes(in: [heading]).isEmpty }?.column ?? Column(heading: heading, menu: menu)
        }
        let layout = try SheetLayout(
            sheet, rules: options.rules, known: await client.columns(named: sheet.headings), menu: menu)
        let greeting = try await client.send(.hello)
        columns = sheet.headings.enumerated().map { ($1, layout.meaning(of: $0)) }
        isIncomplete = sheet.isIncomplete
        isStaff = greeting.isStaff

        let groups = try RowGroup.groups(in: sheet, layout: layout)
        let dates = Set(groups.lazy.flatMap(\.cells).filter { $0.column.field == .dueDate }.map(\.value.written))
        let context = RowReader.Context(
            items: ItemParser(menu: menu), days: options.dateOrder.map(DayParser.init) ?? DayParser(column: dates),
            handover: try Self.checkHeader(of: sheet, layout: layout, offered: await client.send(.shop).handovers))
        let readings = groups.map { group in
            Result { () throws(InputError) in try RowReader.order(in: group.checkedRows(), context: context) }
        }
        var keys = RowKeys(batch: options.batch)
        var rows = readings.compactMap { try? $0.get() }.map { KeyedRow(order: $0, key: keys.next(for: $0)) }
        let fields = Set(layout.columns.compactMap(\.field))
        try await EarlierOrders(
            client: client, greeting: greeting, menu: menu, fields: fields, isBatch: options.batch != nil
        ).match(&rows)
        var matched = rows[...]
        steps = zip(groups, readings).map { group, reading in
            switch reading {
            case .failure(let error): (group.place, .refuse(error.description))
            case .success(nil): (group.place, .leaveClosed)
            case .success: (group.place, Self.action(for: matched.removeFirst(), line: group.line, options: options))
            }
        }
    }

    /// Throws if a table lacks a column that every order needs. Returns `.pickup` if its orders can only be pickups.
    private static func checkHeader(of sheet: Sheet, layout: SheetLayout, offered: [Handover]) throws(InputError)
        -> Handover?
    {
        guard sheet.headerLine != nil else { return nil }
        let hasAddress = [.streetAddress, .city, .zip].contains(where: layout.has)
        let listsItems = layout.columns.contains { if case .count = $0 { true } else { $0 == .field(.items) } }
        let needed: [OrderField] =
            (listsItems ? [] : layout.columns.contains(.product) ? [.quantity] : [.type, .quantity]) + [.name]
            + (offered.contains(.pickup) ? [] : [.streetAddress])
        let missing = needed.filter { !layout.has($0) }.map { Column.field($0).name }
        guard missing.isEmpty else {
            throw InputError(
                "\(sheet.name) has no column for \(missing.joined(separator: ", "))\(sheet.headerPlace); "
                    + "add or rename columns, or name yours with --column 'HEADING=FIELD'")
        }
        return hasAddress || layout.has(.handover) || offered.first == .pickup ? nil : .pickup
    }

    private static func action(for row: KeyedRow, line: Int, options: ImportOptions) -> Action {
        let order = row.order
        func place(key: String, isRepeat: Bool) -> Action {
            guard order.paidCents == 0 || !isRepeat && order.id != nil else {
                return .refuse("has payments, which a repeat of an order must not copy; \(SheetOrder.withoutPayments)")
            }
            return .place(order, key: key)
        }
        guard let match = row.match else {
            return place(key: row.key.text, isRepeat: options.batch != nil || row.key.number > 1)
        }
        let stored = match.order
        let doubt: String
        switch match {
        case .own where stored.status.isOpen, .moved where stored.status.isOpen:
            let note: String? = if case .moved = match { "is already placed as order \(stored.number)" } else { nil }
            return .leavePlaced(
                note: note,
                owesPayment: order.paidCents > 0 && !stored.hasPayments ? (stored.number, order.paidCents) : nil)
        case .own, .moved:
            doubt = "repeats order \(stored.number), which is \(stored.status.rawValue)"
        case .edited(_, let fields):
            let names = listed(fields.map(\.description))
            doubt = "differs in its \(names) from order \(stored.number), which only `order amend` changes"
        case .similar:
            if options.isNew(line) { return place(key: row.key.text, isRepeat: false) }
            doubt = "resembles order \(stored.number) of an earlier import, which only `order amend` changes"
        }
        // The row's own key is taken, so it gets one that repeating this command would give it again.
        if options.isNew(line) {
            return place(
                key: RowKeys.key(from: [row.key.text, "\(stored.number)", String(decoding: order.json, as: UTF8.self)]),
                isRepeat: true)
        }
        let message = "\(doubt); if it is another order, add --new \(line)"
        // A delivered order with a date or a key is only an old row of a sheet that keeps growing, so it is no failure.
        guard case .own = match, stored.status == .delivered, order.form.dueDate != nil || order.key != nil else {
            return .refuse(message)
        }
        return .leavePlaced(note: message, owesPayment: nil)
    }
}
