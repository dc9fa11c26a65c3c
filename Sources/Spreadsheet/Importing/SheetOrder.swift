import CupcakeProtocol
import CupcakeValues
import JSON
import Parsing

/// The order that one row describes, or one group of rows.
struct SheetOrder {
    static let withoutPayments = "to place it without its payments, add --column paidCents=-"

    /// The order, encoded for a request.
    let json: [UInt8]
    /// The order as the daemon will read it.
    let form: OrderForm
    let isExported: Bool
    /// The value of the `key` column.
    var key: String?
    var expectedTotalCents: Int?
    /// The id that an exported order had, and what had been paid for it.
    var id: String?
    var paidCents = 0

    init(json: [UInt8], isExported: Bool) throws(InputError) {
        self.json = json
        self.isExported = isExported
        form = try OrderForm(encoded: json)
    }

    /// The fields in which the order, as it now stands, is not what the row asks for. Only `fields` have a column.
    func differences(from order: Order, in fields: Set<OrderField>, menu: Menu) -> [OrderField] {
        guard !order.isErased else { return [] }
        func items(_ items: [ItemForm]) -> String {
            RowKeys.content(of: items) { item in
                let choices = item.choices.map { "\($0.option): \($0.name)".lowercased() }.sorted()
                let words = [item.menuName(on: menu), item.message].map { $0 ?? "" }
                return (words + choices + item.allergens).joined(separator: "\t")
            }
        }
        let matches: KeyValuePairs<OrderField, Bool> = [
            .items: items(form.allItems) == items(order.items.map(ItemForm.init)),
            .dueDate: form.dueDate ?? order.dueDate == order.dueDate,
            .handover: form.handover ?? order.handover == order.handover,
            .slot: form.slot ?? order.slot == order.slot,
            .discount: !fields.contains(.discount) || form.discount == order.discount,
        ]
        let texts = OrderField.textFields.map(\.field).filter { field in
            let (asked, stored) = (form.customer[field], order.customer[field])
            guard fields.contains(field), asked != stored, field != .country || asked != nil else { return false }
            return field != .zip || asked.map(RowKeys.plainZip) != stored.map(RowKeys.plainZip)
        }
        return matches.filter { !$0.value }.map(\.key) + texts
    }
}

extension OrderForm {
    /// Reads an order as the daemon will.
    init(encoded json: [UInt8]) throws(InputError) {
        do { self = OrderReader.read(try Request.object(in: json), spellings: .standard).form } catch {
            throw InputError(error.message)
        }
    }

    /// The order's items. A flat order has one.
    var allItems: [ItemForm] { items ?? [cakes] }
}
