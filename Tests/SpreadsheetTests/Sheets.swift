import CupcakeValues
import Parsing

@testable import Spreadsheet

func readSheet(_ text: String) throws -> Sheet {
    try Sheet(name: "orders.csv", text: Array(text.utf8)) { Column(heading: $0, menu: Menu()) }
}

/// Reads the text's orders as an import would for a daemon with no settings.
func orders(in text: String, columns: [String] = []) throws -> [SheetOrder] {
    let sheet = try readSheet(text)
    let rules = try ColumnRule.rules(from: columns, menu: Menu())
    let layout = try SheetLayout(sheet, rules: rules, known: sheet.headings.map { _ in nil }, menu: Menu())
    let context = RowReader.Context(items: ItemParser(menu: Menu()), days: DayParser(), handover: nil)
    return try RowGroup.groups(in: sheet, layout: layout).compactMap {
        try RowReader.order(in: $0.checkedRows(), context: context)
    }
}

/// A sheet of one order for this customer.
func sheet(name: String = "Test Customer", adding extra: KeyValuePairs<String, String> = [:]) -> String {
    let header = ["flavor,quantity,name,street,city,zip"] + extra.map(\.key)
    let row = ["Vanilla,3,\(name),1 Example Street,Springfield,01101"] + extra.map(\.value)
    return "\(header.joined(separator: ","))\n\(row.joined(separator: ","))\n"
}
