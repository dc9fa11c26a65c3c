import CupcakeValues
import Testing

@Suite struct DisplayTests {
    @Test(arguments: [
        ("USD", 3700, "$37.00"), ("USD", 5, "$0.05"), ("USD", -150, "-$1.50"), ("CHF", 0, "0.00 CHF"),
        ("JPY", 900, "¥900"), ("jpy", 0, "¥0"), ("KRW", 12000, "12000 KRW"), ("KWD", 300, "0.300 KWD"),
        ("KWD", 12345, "12.345 KWD"), ("CLF", 1, "0.0001 CLF"), ("ZZZ", 100, "1.00 ZZZ"),
        ("EUR", Int.min, "-€92233720368547758.08"),
    ])
    func anAmountHasItsCurrencysDecimals(code: String, cents: Int, expected: String) {
        #expect(Currency(code).display(cents) == expected)
    }

    @Test(arguments: [
        ("GB", "SW1A1AA", "SW1A 1AA"), ("GB", "M 11-AE", "M1 1AE"), ("GB", "BFPO61", "BFPO 61"),
        ("CA", "K1A0B1", "K1A 0B1"), ("NL", "1012AB", "1012 AB"), ("PL", "90001", "90-001"),
        ("US", "01101", "01101"), ("US", "011011234", "01101-1234"), ("JP", "1000001", "100-0001"),
        ("SE", "11455", "114 55"), ("IE", "D02X285", "D02 X285"), ("DE", "10 115", "10115"),
        ("KY", "KY11001", "KY1-1001"),
    ])
    func aZipIsSpacedAsItsCountryWritesIt(country: String, zip: String, expected: String) {
        var order = Order()
        order.customer[.country] = country
        order.customer[.zip] = zip
        #expect(order.displayZip == expected)
        #expect(order.customer[.zip] == zip)
    }

    @Test(arguments: [(nil, "sw1a1aa"), ("CH", "CH-8001"), ("JP", "〒１００-０００１"), ("HK", "99 9077"), ("GB", "")])
    func anyOtherZipIsShownAsItIsStored(country: String?, zip: String) {
        var order = Order()
        order.customer[.country] = country
        order.customer[.zip] = zip
        #expect(order.displayZip == zip)
    }
}
