import CupcakeValues
import JSON
import Parsing

/// Turns the cells of one order's rows into that order. A cell that cannot be used refuses the order.
struct RowReader {
    /// The parsers and the default that all of a sheet's rows share.
    struct Context {
        let items: ItemParser
        let days: DayParser
        /// The handover of a row that names none, unless that is left to the daemon.
        let handover: Handover?
    }

    private let context: Context
    private let cells: [Cell]
    private let isExported: Bool
    private var faults: [String] = []

    /// Returns nil if the order's status is delivered or cancelled, so that it must not be baked.
    static func order(in rows: [[Cell]], context: Context) throws(InputError) -> SheetOrder? {
        let cells = Array(rows.joined())
        var reader = RowReader(context: context, cells: cells, isExported: cells[.exported("placedat")] != nil)
        guard reader.read(.status, CellText.isClosed) != true else { return nil }
        let items = rows.flatMap { reader.items(in: $0) }
        let json = JSONWriter.object { writer in
            ItemsText.write(items, to: &writer)
            reader.writeSchedule(to: &writer)
            reader.writeDetails(to: &writer)
        }
        var order = try SheetOrder(json: json, isExported: reader.isExported)
        order.key = reader.read(.key, CellText.code)
        order.expectedTotalCents = reader.read(.expectedTotalCents, CellText.wholeNumber)
        reader.readExport(into: &order)
        let faults = reader.faults + order.form.faults.map(\.description)
        guard faults.isEmpty else { throw InputError(faults.joined(separator: "; ")) }
        return order
    }

    /// Reads the cells that stand for one thing. Several must agree, apart from their spacing and their digits' width.
    private mutating func read<Value>(_ column: Column, in row: [Cell]? = nil, _ parse: (String) throws -> Value?)
        -> Value?
    {
        do {
            let texts = try (row ?? cells).filter { $0.column == column }.map {
                try $0.value.text(isExported: isExported)
            }
            guard texts.count > 1 else { return try texts.first.flatMap(parse) }
            guard Set(texts.map(\.normalized)).count == 1 else {
                throw InputError("is given twice with different values")
            }
            return try parse(texts.first { $0 == $0.normalized } ?? texts[0])
        } catch {
            faults.append("\(column.name): \(error)")
            return nil
        }
    }

    /// Returns the one value that different columns give for a field.
    private mutating func agreed<Value: Hashable>(_ field: OrderField, _ values: [Value?]) -> Value? {
        let given = Set(values.compactMap(\.self))
        if given.count > 1 { faults.append("\(Column.field(field).name): is given twice with different values") }
        return given.first
    }

    // MARK: What is ordered

    /// Returns what a row orders, with the choices and the message that its own columns have.
    private mutating func items(in row: [Cell]) -> [ItemForm] {
        guard row.contains(where: \.column.isOfItems) else { return [] }
        var items = listedItems(in: row)
        let parser = context.items
        for cell in row where cell.column == .choices {
            _ = read(.choices, in: [cell]) { try items.add(choices: $0, using: parser) }
        }
        for cell in row {
            guard case .option(let option) = cell.column else { continue }
            _ = read(cell.column, in: [cell]) { try items.choose($0, for: option, on: parser.menu) }
        }
        _ = read(.message, in: row) { try items.add(message: $0, on: parser.menu) }
        return items
    }

    /// Returns a row's `items` and its counts, or else the one item that its flavor or product and quantity make.
    private mutating func listedItems(in row: [Cell]) -> [ItemForm] {
        let parser = context.items
        let own = ownItem(in: row)
        let listed = read(.field(.items), in: row) { [isExported] in
            try ItemsText.items(in: $0, parser: parser, isExported: isExported)
        }
        var items = listed ?? []
        var counted: Set<Column> = []
        for cell in row {
            guard case .count(let name) = cell.column, counted.insert(cell.column).inserted else { continue }
            var item = ItemForm()
            if parser.menu.product(named: name) == nil { item.flavor = .name(name) } else { item.product = name }
            item.quantity = read(cell.column, in: row) { $0 == "-" ? 0 : try CellText.wholeNumber($0) }
            if item.quantity ?? 0 != 0 { items.append(item) }
        }
        guard !items.isEmpty else { return [withProduct(own, in: row)] }
        // An export's flavor only sums up its items, unless they are cakes of one flavor.
        let isSummary = own.flavorName.map { $0.hasPrefix("Mixed:") || items[0].isSummedUp(as: $0) } == true
        let hasOwnFlavor = own.flavor != nil && !isSummary
        let flavorAgrees =
            !hasOwnFlavor
            || items.count == 1 && items[0].isCakes
                && own.menuName(on: parser.menu) == items[0].menuName(on: parser.menu)
        if row[.product] != nil { faults.append("product: cannot stand beside items or counts; empty one") }
        let toppingsAgree =
            !hasOwnFlavor
            || [ItemForm.Flag.frosting, .sprinkles].allSatisfy { own[$0] != false || items[0][$0] != true }
        let total = items.reduce(0) { $0 &+ ($1.quantity ?? 0) }
        if !flavorAgrees || !toppingsAgree || own.quantity ?? total != total {
            faults.append(
                "items: does not agree with the row's flavor, quantity and toppings; change both, or empty one")
        }
        // The row's own toppings go on all its cakes.
        if own.hasFrosting || own.hasSprinkles || !own.extras.isEmpty, items.contains(where: { $0.product != nil }),
            !items.contains(where: \.isCakes)
        {
            faults.append("extras: are for cupcakes, and the row has none")
        }
        for index in items.indices where items[index].isCakes {
            if own.hasFrosting { items[index][.frosting] = true }
            if own.hasSprinkles { items[index][.sprinkles] = true }
            items[index].extras += own.extras.filter { !items[index].extras.contains($0) }
        }
        if hasOwnFlavor {
            items[0].flavor = own.flavor
            items[0][.specialRequest] = own[.specialRequest]
        }
        return items
    }

    /// People write a product under "Flavor", a flavor under "Product", and a product's flavor beside it.
    private mutating func withProduct(_ own: ItemForm, in row: [Cell]) -> ItemForm {
        let parser = context.items
        var item = own
        let named = read(.product, in: row) { $0 }
        guard let text = named ?? own.flavorName else { return own }
        do throws(InputError) {
            guard let product = try parser.product(from: text) else {
                guard own.flavor != nil, own.flavorName != text else {
                    item.flavor = .name(text)
                    return item
                }
                throw InputError("\(text.inQuotes) is not a product on the menu; if the flavor says it all, empty this")
            }
            (item.flavor, item.flavorAgain, item.product, item.choices) = (nil, nil, product.product, product.choices)
            if named != nil, let flavor = own.flavorName ?? own.flavorIndex.map(String.init) {
                try parser.add(choices: flavor, to: &item)
            }
        } catch { faults.append("\(named == nil ? "flavor" : "product"): \(error)") }
        return item
    }

    private mutating func ownItem(in row: [Cell]) -> ItemForm {
        var item = ItemForm()
        // A flavor may be given by name and by index. An export's index means something else on another menu.
        let isIndex = { (cell: Cell) in Int(cell.value.written) != nil }
        let name = read(.field(.type), in: row.filter { !isIndex($0) }, FlavorChoice.name)
        let index = read(.field(.type), in: row.filter(isIndex)) { Int($0).map(FlavorChoice.index) }
        item.flavor = name ?? index
        if name != nil, !isExported { item.flavorAgain = index }
        item.quantity = read(.field(.quantity), in: row, CellText.wholeNumber)
        for cell in row {
            if case .flag(let flag) = cell.column.field?.kind { item[flag] = read(cell.column, in: row, CellText.flag) }
            if case .extra(let name) = cell.column, read(cell.column, in: row, CellText.flag) == true {
                item.extras.append(name)
            }
        }
        let parser = context.items
        _ = read(.field(.extras), in: row) { text in
            let list = (try? JSON(parsing: Array(text.utf8))).flatMap([String].init(json:))
            if let list { item.extras += list } else { try parser.add(extras: text, to: &item) }
        }
        return item
    }

    // MARK: When, and for whom

    private mutating func writeSchedule(to writer: inout JSONWriter) {
        let days = context.days
        let dates = [Column.field(.dueDate), .pickup(.dueDate)].map { read($0, days.dayAndTime) }
        let dayAlone = read(.day, days.dayAndTime)?.day
        let slots = [Column.field(.slot), .pickup(.slot)].map { column in
            read(column) { text in
                guard let time = TimeOfDay(typed: text) else {
                    throw InputError("must be \(TimeOfDay.spellings), not \(text.inQuotes)")
                }
                return time
            }
        }
        let isPickup = dates[1] != nil || slots[1] != nil
        let handover = read(.field(.handover), CellText.handover) ?? (isPickup ? .pickup : context.handover)
        writer.member("dueDate", agreed(.dueDate, dates.map { $0?.day } + [dayAlone])?.description)
        writer.member("slot", agreed(.slot, slots + dates.map { $0?.time })?.description)
        writer.member("handover", handover?.rawValue)
    }

    private mutating func writeDetails(to writer: inout JSONWriter) {
        let (isExported, currency) = (isExported, Currency(context.items.menu.currency))
        let discount = read(.field(.discount)) { text in
            try (try? JSON(parsing: Array(text.utf8))).flatMap { $0.kind == .object ? Discount(json: $0) : nil }
                ?? CellText.discount(text, in: currency)
        }
        if let discount { writer.object("discount", discount.writeMembers) }
        for (field, rule) in OrderField.textFields {
            guard let value = cells[.field(field)] else { continue }
            let text = read(.field(field)) { text in
                if field == .country { return CountryNames.code(for: text) ?? text }
                if isExported { return text }
                return rule.style == .phone
                    ? try CellText.phone(text) : rule.style == .code ? CellText.code(text) : text
            }
            guard let text else { continue }
            writer.key(text: field.description)
            // JSON that is not text is passed on as it is, so that its fault is named.
            if case .json(let json) = value, json.kind != .string { writer.value(json) } else { writer.value(text) }
        }
    }

    /// An order that has been paid for must cost what it did, or the customer would owe something again.
    private mutating func readExport(into order: inout SheetOrder) {
        order.id = isExported ? cells[.id]?.written : nil
        order.paidCents = max(0, read(.exported("paidcents"), CellText.wholeNumber) ?? 0)
        guard order.paidCents > 0 else { return }
        let total = read(.exported("totalcents"), CellText.wholeNumber) ?? 0
        order.expectedTotalCents = total
        let currency = context.items.menu.currency
        if order.paidCents > total || cells[.exported("currency")]?.written ?? currency != currency {
            faults.append("paidCents: must be in \(currency) and at most totalCents; \(SheetOrder.withoutPayments)")
        }
    }
}
