import Testing

@testable import Spreadsheet

/// Every key here is one that a release sent for the same row. If one changes, importing an old sheet again would place
/// its orders twice.
@Suite struct RowKeyTests {
    private func keys(_ text: String, batch: String? = nil) throws -> [String] {
        var keys = RowKeys(batch: batch)
        return try orders(in: text, columns: ["*=-"]).map { keys.next(for: $0).text }
    }

    @Test(arguments: [
        ("Test Customer", "import-8b884caf9e514794fcc8b7901b8e194e-1"),
        // A digest's leading zeros are left out.
        ("Customer 46", "import-822639e9315c4c0e7ad753d60b045c-1"),
        // These need each step of Unicode's normalization: composing, reordering, replacing and decomposing.
        ("Zo\u{EB}", "import-7ec5db20628413f90974567c3017960-1"),
        ("Zoe\u{308}", "import-7ec5db20628413f90974567c3017960-1"),
        ("\u{1112}\u{1161}\u{11AB}", "import-b7926e0690509f9331076c498653bcd2-1"),
        ("Nguy\u{EA}\u{303}n Vi\u{EA}\u{323}t", "import-2399f69bb2b4530f4c6fb397922605bf-1"),
        ("\u{212B}\u{F900}", "import-494405aaab0a0874f28fab096f3fd8c4-1"),
        ("\u{9B0}\u{9BE}\u{9DF}", "import-faa2c5b311eb96bc685bd46515b0ef64-1"),
    ])
    func aNameGivesTheKeyThatItAlwaysHas(name: String, key: String) throws {
        #expect(try keys(sheet(name: name)) == [key])
    }

    @Test func everyFieldCountsAsItAlwaysHas() throws {
        let text = """
            flavor,quantity,frosting,sprinkles,name,street,city,zip,country,note,due
            2,12,yes,x,Test Customer,1 Example Street,London,n1 9gu,gb,"Ring\ntwice",31/01/2099
            """
        #expect(try keys(text) == ["import-f477e8828e3c8fefc8c94157504f0597-1"])
    }

    @Test func aBatchAKeyAndAnExportedIDCountAsTheyAlwaysHave() throws {
        let exported = sheet(adding: ["id": "10-d163b8923a5c916169b17520", "placedAt": "2026-01-02T03:04:05Z"])
        #expect(try keys(exported) == ["import-1ba089a2307c4d1a3b9fb9e3d9ca6271-1"])
        #expect(try keys(sheet(), batch: "week 2") == ["import-e3de194de93039a401296f05b5bbc851-1"])
        #expect(try keys(sheet(adding: ["key": "A-17"])) == ["A-17"])
        #expect(try keys(sheet(adding: ["key": "A-17"]), batch: "week 2") == ["import-77c3fa05ed30e2f9b14881656133001"])
    }

    @Test func identicalRowsAreNumbered() throws {
        let digest = "8b884caf9e514794fcc8b7901b8e194e"
        #expect(try keys(sheet() + sheet()) == ["import-\(digest)-1", "import-\(digest)-2"])
    }

    @Test(arguments: [
        ("Phone", "07700 900123"), ("Email", "a@example.com"), ("Slot", "10:30"), ("Handover", "pickup"),
        ("Discount", "10%"), ("Allergies", "nuts"), ("Items", "3 x Vanilla + Candle"), ("Extras", "Candle"),
        ("Amount", "6.00"), ("Status", "new"),
    ])
    func theseColumnsDoNotCount(heading: String, cell: String) throws {
        #expect(try keys(sheet(adding: [heading: cell])) == keys(sheet()))
    }

    @Test(arguments: [
        "name,items\nA,\"6 Vanilla + frosting, 2 Chocolate\"", "name,items\nA,Chocolate x 2; Vanilla x 6 + frosting",
    ])
    func severalItemsCountAsTheyAlwaysHave(text: String) throws {
        #expect(try keys(text) == ["import-ca94b367ea54ac576df7a94bdba1bb63-1"])
    }
}
