import CupcakeProtocol
import CupcakeValues
import JSON
import Wording

/// A reply that the gateway adds members to, so that pages and apps need not word bills, or know currencies and postal codes.
///
/// A browser's own number of decimals would not do: it comes from CLDR, which differs from ISO 4217 for some currencies.
protocol Displayed {
    func writeDisplayMembers(to writer: inout JSONWriter)
}

extension MenuReply: Displayed {
    func writeDisplayMembers(to writer: inout JSONWriter) { writer.decimals(of: menu.currency) }
}

extension Quote: Displayed {
    func writeDisplayMembers(to writer: inout JSONWriter) {
        writer.decimals(of: currency)
        writer.rows(of: Bill(items: items, totals: totals, currency: currency))
    }
}

extension OrderReply: Displayed {
    func writeDisplayMembers(to writer: inout JSONWriter) {
        writer.decimals(of: order.currency)
        writer.member("displayZip", order.displayZip)
        // The daemon gives the payments' references only to staff.
        writer.rows(of: Bill(order, showsReferences: true, alwaysShowsBalance: true))
        writer.member("cost", money(order.costCents, order.currency))
        let table = TaxTable(for: order)
        writer.key("taxTable")
        writer.value(table)
        writer.member("taxLegend", table.legend.isEmpty ? nil : table.legend.joined(separator: ". ") + ".")
    }
}

extension ListOrders.Reply: Displayed {
    func writeDisplayMembers(to writer: inout JSONWriter) {
        writer.member("displayZips", orders.map(\.displayZip))
        writer.decimals(ofEach: orders.map(\.currency))
    }
}

extension Report: Displayed {
    func writeDisplayMembers(to writer: inout JSONWriter) {
        writer.decimals(ofEach: days.map(\.currency) + payments.map(\.currency) + totals.map(\.currency))
        writer.object("taxTables") { writer in
            for total in totals {
                writer.key(text: total.currency)
                writer.value(TaxTable(total.rates, currency: total.currency))
            }
        }
    }
}

extension ListEntries.Reply: Displayed {
    func writeDisplayMembers(to writer: inout JSONWriter) { writer.decimals(ofEach: entries.map(\.currency)) }
}

extension JSONWriter {
    fileprivate mutating func rows(of bill: Bill) {
        objects("bill", bill.rows) { writer, row in
            writer.member("kind", row.kind.rawValue)
            writer.member("label", row.label)
            writer.member("cents", row.cents)
            writer.member("amount", row.amount)
            if !row.notes.isEmpty { writer.member("notes", row.notes) }
        }
    }

    fileprivate mutating func value(_ table: TaxTable) {
        array { writer in
            for row in table.rows { writer.array { for text in row { $0.value(text) } } }
        }
    }

    fileprivate mutating func decimals(of currency: String) { member("currencyDecimals", Currency(currency).decimals) }

    /// A list or a report can span a change of the shop's currency.
    fileprivate mutating func decimals(ofEach currencies: [String]) {
        object("decimalsByCurrency") { writer in
            for currency in Set(currencies).sorted() {
                writer.key(text: currency)
                writer.value(Currency(currency).decimals)
            }
        }
    }
}
