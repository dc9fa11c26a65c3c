import CupcakeValues
import Wording

/// What one row of a CSV export shows: a whole order, or one of its items.
struct ExportRow {
    let order: Order
    /// The order with only the items that the row shows.
    private(set) var shown: Order
    /// The position of its first item in the order, from 0.
    private(set) var index = 0

    init(_ order: Order) {
        self.order = order
        shown = order
    }

    init(_ order: Order, itemAt index: Int) {
        self.init(order)
        self.index = index
        guard order.items.count > 1 else { return }
        shown.quote.items = [order.items[index]]
        shown.specialRequestEnabled = shown.extraFrosting || shown.addSprinkles
    }
}

/// One column of a CSV export.
struct ExportColumn: Sendable {
    let name: String
    /// False if the cell never starts with someone's own text, and a spreadsheet should be left to interpret it.
    let isText: Bool
    let cell: @Sendable (ExportRow) -> String

    /// Programs rely on the place of each column, so any other text field comes last, even after those of items.
    static func all(perItem: Bool) -> [ExportColumn] {
        let others = OrderField.textFields.map { text($0.field) }.filter { new in
            !fixed.contains { $0.name == new.name }
        }
        return fixed + (perItem ? ofItems : []) + others
    }

    /// The columns that an export with a row for each item adds.
    private static let ofItems: [ExportColumn] = [
        value("itemNumber") { $0.index + 1 }, value("itemCount") { $0.order.items.count },
        value("unitCents") { $0.shown.items[0].unitCents }, value("itemCents") { $0.shown.items[0].totalCents },
        value("itemDiscountCents") { $0.shown.items[0].discountCents },
    ]

    private static let fixed: [ExportColumn] = [
        value("number") { $0.order.number }, value("status") { $0.order.status.rawValue },
        value("dueDate") { $0.order.dueDate }, text("flavor") { $0.shown.flavor },
        value("quantity") { $0.shown.quantity }, value("specialRequestEnabled") { $0.shown.specialRequestEnabled },
        value("extraFrosting") { $0.shown.extraFrosting }, value("addSprinkles") { $0.shown.addSprinkles },
        text(.name), text(.streetAddress), text(.city), text(.zip), text(.country), text(.note),
        amount("totalCents") { $0.totalCents }, text("currency") { $0.order.currency },
        value("placedAt") { $0.order.placedAt }, value("id") { $0.order.id },
        value("items") { CellGuard.againstFormulas(ItemsText.text(of: $0.shown.items.map(ItemForm.init))) },
        value("handover") { $0.order.handover.rawValue }, text("slot") { $0.order.slot?.description },
        text(.phone), text(.email), text(.allergies),
        text("discount") { $0.order.discount.map(text(of:)) },
        amount("discountCents") { $0.totals.discountCents }, amount("deliveryCents") { $0.totals.deliveryCents },
        amount("taxCents") { $0.totals.taxCents }, amount("paidCents") { $0.paidCents },
        amount("balanceCents") { $0.balanceCents },
    ]

    private static func text(_ name: String, _ cell: @escaping @Sendable (ExportRow) -> String?) -> ExportColumn {
        ExportColumn(name: name, isText: true) { cell($0) ?? "" }
    }

    private static func text(of discount: Discount) -> String {
        switch discount {
        case .percent(let percent): "\(percent)%"
        case .cents(let cents): "\(cents) cents"
        }
    }

    private static func text(_ field: OrderField) -> ExportColumn {
        text(field.description) { $0.order.customer[field] }
    }

    private static func value(_ name: String, _ cell: @escaping @Sendable (ExportRow) -> any CustomStringConvertible)
        -> ExportColumn
    {
        ExportColumn(name: name, isText: false) { cell($0).description }
    }

    /// An amount of the whole order. Only the order's first row has it, so that the column adds up.
    private static func amount(_ name: String, _ cents: @escaping @Sendable (Order) -> Int) -> ExportColumn {
        value(name) { $0.index == 0 ? String(cents($0.order)) : "" }
    }
}
