import CupcakeValues
import Parsing
import Testing

@testable import Spreadsheet

@Suite struct ReadingTests {
    private static let order = #"{"flavor":"Vanilla","quantity":3,"name":"A","address":{"street":"B"}}"#

    /// Returns each row's place, followed by its cells or its error.
    private func outline(_ file: Sheet) -> [String] {
        file.rows.map { row in
            switch row.cells {
            case .success(let cells): "\(row.place): " + cells.map { $0.value.written }.joined(separator: "|")
            case .failure(let error): "\(row.place): \(error)"
            }
        }
    }

    @Test(arguments: [",", ";", "\t", "|"], ["\n", "\r\n", "\r"])
    func aTableIsFoundUnderItsTitle(separator: String, lineEnd: String) throws {
        let lines = ["Orders", "", "flavor~quantity~name", "Vanilla~ 3 ~\"A~\"\"B\"\"", "C\"", "~~", "Lemon~4"]
        let file = try readSheet(lines.joined(separator: lineEnd).replacing("~", with: separator))
        let between = separator == "\t" ? " " : separator
        #expect(file.headings == ["flavor", "quantity", "name"])
        #expect(outline(file) == ["line 4: Vanilla|3|A\(between)\"B\"\nC", "line 7: Lemon|4"])
    }

    @Test func anOpenQuoteCostsOnlyItsOwnLine() throws {
        let file = try readSheet("flavor,quantity,name\nVanilla,3,\"A\nLemon,4,B\n")
        let refusal = "line 2: has a double quote that is not closed; close it, or remove it"
        #expect(outline(file) == [refusal, "line 3: Lemon|4|B"])
    }

    @Test(arguments: [#"{"name":"cut}"#, #"{"name":"A""#, #"{"name":{{"A"}"#], ["", "\n"])
    func aBrokenOneLineArraySaysThatTheRestWasNotRead(broken: String, end: String) throws {
        let file = try readSheet("[\(Self.order),\(broken),\(Self.order),\(Self.order)]\(end)")
        let rows = outline(file)
        #expect(rows.count == 2)
        #expect(rows.last?.hasSuffix("; the orders after it, up to the end of the file, were not read") == true)
        #expect(file.isIncomplete)
    }

    @Test func aBrokenOrderThatHidesNoOtherIsJustOneRow() throws {
        let file = try readSheet("[\(Self.order.replacing("3", with: "three")),\(Self.order)]")
        let rows = outline(file)
        #expect(rows.last == "line 1, item 2: Vanilla|3|A|B")
        #expect(!file.isIncomplete)
    }

    @Test(arguments: [
        "#N/A", "#NV", "#N/D", "#REF!", "#DIV/0!", "#NAME?", "#SPILL!", "#CALC!", "#ERROR!", "#ÜBERLAUF!", "#¡VALOR!",
        "#¿NOMBRE?", "#ЗНАЧ!", "Err:502", "Err :511", "Fehler:504",
    ])
    func aFormulasErrorIsRefused(error: String) {
        #expect(throws: InputError("name: is \(error), a formula's error; mend the formula")) {
            try orders(in: sheet(name: error))
        }
        #expect(throws: InputError("key: is \(error), a formula's error; mend the formula")) {
            try orders(in: sheet(adding: ["key": error]))
        }
    }

    @Test(arguments: ["#4B", "#1001", "#1!", "#party!", "#1 DAD!", "#", "Flat:502", "Err"])
    func textThatOnlyResemblesAnErrorIsKept(name: String) throws {
        #expect(try orders(in: sheet(name: name)).first?.form.customer[.name] == name)
    }

    @Test(arguments: [
        ("flavor,quantity,items,name\nVanilla,6,6 Chocolate,A", "items: does not agree"),
        ("quantity,items,name\n4,6 Chocolate,A", "items: does not agree"),
        ("flavor,quantity,frosting,items,name\nVanilla,6,no,6 Vanilla + frosting,A", "items: does not agree"),
        ("Vanilla,Rainbow,name\nsome,2,A", "Vanilla: must be a whole number"),
        ("items,name,due,slot\n6 Vanilla,A,2099-01-31 10:30,11:00", "slot: is given twice"),
        ("items,name,phone,mobile\n6 Vanilla,A,0123,0456", "phone: is given twice"),
        ("items,name,discount\n6 Vanilla,A,10", "discount: must be written as"),
        ("items,name,status\n6 Vanilla,A,on hold", "status: must be"),
        ("items,name,handover\n6 Vanilla,A,van", "handover: must be"),
    ])
    func aCellThatCannotBeUsedRefusesItsRow(text: String, reason: String) {
        let error = #expect(throws: InputError.self) { try orders(in: text) }
        #expect(error?.description.hasPrefix(reason) == true)
    }

    @Test(arguments: [
        "6 x Vanilla + frosting + Gold leaf; 1 x Tier @ 12000 cents (zero)",
        #"[{"flavor":"Salt + Caramel","quantity":2}]"#,
    ])
    func itemsAreWrittenAsTheyAreRead(cell: String) throws {
        #expect(ItemsText.text(of: try ItemsText.items(in: cell, parser: ItemParser(menu: Menu()))) == cell)
    }

    @Test(arguments: [
        ("United Kingdom", "GB"), ("U.K.", "GB"), ("usa", "US"), ("United States", "US"), ("GERMANY", "DE"),
        ("Trinidad and Tobago", "TT"), ("Cote d'Ivoire", "CI"), ("China", "CN"), ("Turkey", "TR"), ("Zimbabwe", "ZW"),
        ("FR", nil), ("Atlantis", nil),
    ])
    func aCountryIsFoundByItsName(name: String, code: String?) {
        #expect(CountryNames.code(for: name) == code)
    }
}
