import Testing
import Wording

@testable import Spreadsheet

@Suite struct CellGuardTests {
    @Test(arguments: [
        ("01101", #"="01101""#), ("90-001", #"="90-001""#), ("1E5", #"="1E5""#), ("3 March", #"="3 March""#),
        ("True", #"="True""#), ("Springfield", "Springfield"), ("", ""), ("+44 7700", "'+44 7700"), ("'007", "''007"),
        (#"="007""#, #"'="007""#), (#"1"&NOW()&""#, #"1"&NOW()&""#), ("1\n2", "1\n2"),
        ("a;=2*3;b", "a;'=2*3;b"), ("a\n-b; \"@c", "a\n'-b;' \"@c"), ("a;'=b", "a;''=b"), ("a; b", "a; b"),
    ])
    func textThatASpreadsheetWouldChangeIsGuardedAndReadBack(text: String, cell: String) {
        #expect(CellGuard.againstConversion(text) == cell)
        #expect(CellGuard.removed(from: cell, isExported: true) == text)
        #expect(CellGuard.removed(from: CellGuard.againstFormulas(text), isExported: true) == text)
    }

    @Test func outsideAnExportOnlyDigitsAreTakenOutOfAFormula() {
        #expect(CellGuard.removed(from: #"="01101""#, isExported: false) == "01101")
        #expect(CellGuard.removed(from: #"="90-001""#, isExported: false) == #"="90-001""#)
    }
}
