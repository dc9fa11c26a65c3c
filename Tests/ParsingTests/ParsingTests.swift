import CupcakeValues
import Parsing
import Testing

@Suite struct TimeTests {
    @Test(arguments: [
        ("9:30", "09:30"), ("10:30:00", "10:30"), ("02:30:00 PM", "14:30"), ("12am", "00:00"), ("12 pm", "12:00"),
        ("14", "14:00"), ("2.45pm", "14:45"), ("14.45", "14:45"), ("2:45 p.m.", "14:45"), ("１４：４５", "14:45"),
        ("10:30 – 11:00", "10:30"), ("2:30-3:00 PM", "14:30"), ("11.30 to 1pm", "11:30"), ("11:00-10:30", nil),
        ("10:30:15", nil), ("13pm", nil), ("14.5", nil), ("0.5625", nil), ("-", nil), ("", nil), ("morning", nil),
    ])
    func aTimeIsReadOneWayOrNotAtAll(text: String, time: String?) {
        #expect(TimeOfDay(typed: text)?.description == time)
    }
}

@Suite struct DayTests {
    private func read(_ text: String, with parser: DayParser = DayParser()) -> String {
        do {
            let (day, time) = try parser.dayAndTime(from: text)
            return day.description + (time.map { " \($0)" } ?? "")
        } catch { return error.description }
    }

    @Test(arguments: [
        ("31/01/2099", "2099-01-31"), ("1/31/2099", "2099-01-31"), ("05.05.2099", "2099-05-05"),
        ("2099/3/4", "2099-03-04"), ("20990304", "2099-03-04"), ("4-Mar-99", "2099-03-04"),
        ("2099年3月4日", "2099-03-04"), ("Wednesday, March 4th, 2099", "2099-03-04"), ("Wed 04/03/2099", "2099-03-04"),
        ("2099-03-04 00:00:00", "2099-03-04"), ("2099-03-04T00:00:00.000Z", "2099-03-04"),
        ("1/31/2099 12:00 AM", "2099-01-31"), ("1/31/2099 2:30 PM", "2099-01-31 14:30"),
        ("2099-03-04T09:15:00", "2099-03-04 09:15"), ("4th of March 2099 at 2.30pm", "2099-03-04 14:30"),
    ])
    func aDateIsReadWithItsTime(text: String, meaning: String) { #expect(read(text) == meaning) }

    @Test(arguments: [
        ("03/04/2099", "--date-order dmy for 2099-04-03 or --date-order mdy for 2099-03-04"),
        ("03.04.99", "more than one way"), ("47514", "count of days"), ("30/02/2099", "not a date"),
        ("2099-03-04T23:00:00Z", "time zone"), ("2099-03-04 10:30:00-11:00", "time zone"),
        ("Monday 4 March 2099", "not a date"), ("Jan 13:30", "not a date"), ("tomorrow", "not a date"),
        ("2099-03-04 morning", "must end with"),
    ])
    func aDoubtfulDateIsRefused(text: String, reason: String) { #expect(read(text).contains(reason)) }

    @Test(arguments: [
        (["25/12/2099", "2099-01-01", "soon"], "2099-04-03"), (["12/25/2099 10:30"], "2099-03-04"),
        (["25/12/2099", "12/25/2099"], "more than one way"), (["05/05/2099"], "more than one way"),
    ])
    func aColumnsOtherDatesGiveTheOrder(others: [String], meaning: String) {
        #expect(read("03/04/2099", with: DayParser(column: Set(others + ["03/04/2099"]))).contains(meaning))
    }

    @Test(arguments: [
        ("Tomorrow", "2030-01-15"), ("monday", "2030-01-14"), ("sun", "2030-01-20"), ("18 Jan 2030", "2030-01-18"),
        ("2030-01-18 10:30", nil), ("su", nil),
    ])
    func wordsAreCountedFromToday(text: String, day: String?) {
        #expect(DayParser(today: Day("2030-01-14")).day(from: text)?.description == day)
    }
}

@Suite struct AmountTests {
    @Test(arguments: [
        ("20", "GBP", 2000), ("£1,200.5", "GBP", 120_050), ("20,50 eur", "EUR", 2050), ("500 cents", "GBP", 500),
        ("¥900", "JPY", 900), ("9.5", "JPY", nil), ("$20", "GBP", nil), ("1,200", "KWD", nil), ("-5", "GBP", nil),
    ])
    func anAmountIsReadInItsCurrency(text: String, currency: String, cents: Int?) {
        #expect((try? Currency(currency).cents(typed: text)) == cents)
    }
}

@Suite struct ItemTests {
    private func read(_ text: String, takesPartsOfNames: Bool = false) throws -> [String] {
        var menu = Menu()
        menu.flavors += ["Salt + Caramel", "7 Up"].map {
            Menu.Flavor(Listing(name: $0), cakeCents: 1, surchargeCents: 0)
        }
        return try ItemParser(menu: menu, takesPartsOfNames: takesPartsOfNames).items(from: text).map { item in
            let flavor: String? = if case .name(let name) = item.flavor { name } else { nil }
            let parts = [item.quantity.map(String.init), flavor, item.name, item.hasFrosting ? "F" : nil]
            return ((parts + [item.unitCents.map(String.init), item.taxClass]).compactMap(\.self) + item.extras)
                .joined(separator: "|")
        }
    }

    @Test(arguments: [
        ("6 vanilla, 4x Red Velvet+Frosting + Gold leaf", ["6|vanilla", "4|Red Velvet|F|Gold leaf"]),
        ("Rainbow x 3,Red Velvet ×2 + frosting; Bread mix x4", ["3|Rainbow", "2|Red Velvet|F", "4|Bread mix"]),
        ("2 × Xmas, spiced\n１ Lemon;", ["2|Xmas, spiced", "1|Lemon"]), ("6×Lemon", ["6|Lemon"]),
        ("7 Up x 2, 3 7 Up", ["2|7 Up", "3|7 Up"]), ("2 salt + caramel + frosting", ["2|salt + caramel|F"]),
        ("1 Tier @ home @ 12000 cents (zero)", ["1|Tier @ home|12000|zero"]),
        ("1 Tray 8 x 10 @ 1,200 tax zero, 2 Lemon", ["1|Tray 8 x 10|120000|zero", "2|Lemon"]),
    ])
    func itemsAreRead(text: String, items: [String]) throws { #expect(try read(text) == items) }

    @Test(arguments: ["Vanilla", "6", "x 6", "1.5 Vanilla", "Vanilla x 1.5", "Mix 2", "1 Tier @", "1 Tier @ 5 tax"])
    func otherTextIsNotAnItem(text: String) { #expect(throws: InputError.self) { try read(text) } }

    @Test func partsOfNamesAreTakenOnlyWhenAskedFor() throws {
        #expect(try read("6 van + fro", takesPartsOfNames: true) == ["6|Vanilla|F"])
        #expect(try read("6 van + fro") == ["6|van|fro"])
    }
}
