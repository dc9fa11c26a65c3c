import Testing

@testable import CupcakeCore
@testable import CupcakeValues
@testable import TestSupport

struct PricingTests {
    private func item(cents: Int, quantity: Int = 1, rates: [TaxRate] = []) -> AgreedItem {
        var item = AgreedItem()
        item.cakeCents = cents
        item.quantity = quantity
        item.taxRates = rates
        return item
    }

    private func rates(_ percents: [String]) throws -> [TaxRate] {
        try percents.enumerated().map { TaxRate(name: "tax \($0)", percent: try #require(Percent($1))) }
    }

    /// Each figure is one that its source has published for the same amounts.
    @Test func publishedTaxesComeOutExactly() throws {
        func priced(_ lines: [(cents: Int, quantity: Int, percents: [String])], _ pricing: Pricing = Pricing()) throws
            -> [Int?]
        {
            var items = try lines.map { item(cents: $0.cents, quantity: $0.quantity, rates: try rates($0.percents)) }
            let totals = pricing.price(&items)
            return [totals?.taxCents, totals?.totalCents]
        }
        // The third example invoice of the European standard EN 16931, whose fee has a rate of its own.
        var invoice = Pricing()
        invoice.deliveryCents = 10000
        invoice.deliveryTaxRates = try rates(["25"])
        #expect(try priced([(80000, 1, ["25"]), (80000, 1, ["10"])], invoice) == [30500, 200_500])
        // Revenu Québec's example of two taxes on one price.
        #expect(try priced([(10000, 1, ["5", "9.975"])]) == [1498, 11498])
        // pretix, where rounding each line would give 7985.
        var included = Pricing()
        included.isTaxIncluded = true
        #expect(try priced(Array(repeating: (10000, 1, ["19"]), count: 5), included) == [7983, 50000])
        // Saleor, whose fee is taxed as the items are.
        var shared = Pricing()
        shared.deliveryCents = 1000
        #expect(try priced([(1000, 3, ["23"]), (2000, 2, ["3"])], shared) == [926, 8926])
        // Vendure, where rounding each unit would give 75.
        #expect(try priced([(123, 3, ["20"])]) == [74, 443])
    }

    @Test func aDiscountIsSharedAsVendurePublishes() {
        var pricing = Pricing()
        pricing.discount = .cents(299)
        var items = [4300, 1400, 2300].map { item(cents: $0) }
        #expect(pricing.price(&items)?.discountCents == 299 && items.map(\.discountCents) == [161, 52, 86])
    }

    @Test(arguments: [
        (100, [1, 1, 1], [34, 33, 33]), (5, [0, 0], [3, 2]), (2, [1, 3, 3], [0, 1, 1]), (1, [1, 2], [0, 1]),
    ])
    func sharesGoByLargestRemainderAndThenToTheEarlier(cents: Int, weights: [Int], shares: [Int]) {
        #expect(Pricing.share(cents, by: weights) == shares)
    }

    @Test func aTaxIsRoundedOnceAndHalfUp() throws {
        var pricing = Pricing()
        var items = try Array(repeating: item(cents: 5, rates: rates(["10"])), count: 3)
        #expect(pricing.price(&items)?.taxCents == 2)
        // The same tax in two classes gives 1/6 and 1/3 of a cent, which is exactly a half.
        pricing.isTaxIncluded = true
        items = try [item(cents: 1, rates: rates(["20"])), item(cents: 3, rates: rates(["20", "60"]))]
        #expect(pricing.price(&items)?.taxes.first?.taxCents == 1)
    }

    @Test func aSumOfFractionsAgreesWithACommonDenominator() {
        let dice = Dice(seed: 1)
        for _ in 0..<2000 {
            let largest = dice.pick([6, 6_000_000])
            let fractions = (0...dice.below(4)).map { _ in (dice.below(largest * 3), 1 + dice.below(largest)) }
            var sum = FractionSum()
            for (numerator, denominator) in fractions { sum.add(numerator, over: denominator) }
            let common = fractions.reduce(Int128(1)) { $0 * Int128($1.1) }
            let numerator = fractions.reduce(Int128(0)) { $0 + Int128($1.0) * (common / Int128($1.1)) }
            #expect(Int128(sum.rounded) == (2 * numerator + common) / (2 * common))
        }
    }

    @Test func thePartsAlwaysAddUpAndNothingOverflows() throws {
        var pricedCount = 0
        for seed in 1...1500 {
            let dice = Dice(seed: seed)
            func amount() -> Int {
                dice.pick([0, dice.below(1000), dice.below(1000), dice.below(1 << 26), Menu.largestTotalCents])
            }
            func percent() -> String {
                dice.pick(["0", "100", "20", "9.975", "0.0001", "\(dice.below(100)).\(dice.below(10_000))"])
            }
            func someRates() throws -> [TaxRate] {
                try rates((0..<dice.below(TaxRules.mostRatesInClass + 1)).map { _ in percent() })
            }
            var items = try (0...dice.below(dice.pick([2, OrderForm.mostItems]))).map { _ in
                item(
                    cents: seed % 2 == 0 ? dice.below(999) : amount(),
                    quantity: dice.pick([1, 7, 7, seed % 3 == 0 ? Menu.largestQuantity : 2]), rates: try someRates())
            }
            var pricing = Pricing()
            pricing.isTaxIncluded = dice.one(in: 2)
            pricing.discount = dice.pick([
                nil, .cents(amount()), .cents(.max), Percent(percent()).map(Discount.percent),
            ])
            pricing.deliveryCents = amount()
            pricing.deliveryTaxRates = dice.one(in: 2) ? nil : try someRates()
            guard let totals = pricing.price(&items) else { continue }
            pricedCount += 1
            let price = Price(of: items, totals)
            #expect(items.map(\.totalCents).reduce(0, +) == totals.itemsCents, "seed \(seed)")
            #expect(items.map(\.discountCents).reduce(0, +) == totals.discountCents, "seed \(seed)")
            #expect(items.allSatisfy { (0...$0.totalCents).contains($0.discountCents) }, "seed \(seed)")
            #expect(price.totalCents == totals.totalCents && price.cakes >= 0, "seed \(seed)")
            #expect((0...Menu.largestTotalCents).contains(totals.totalCents), "seed \(seed)")
        }
        #expect((500..<1500).contains(pricedCount), "both sides of the limit must be met")
    }

    @Test(
        arguments: [
            ("20", "20"), ("9.975", "9.975"), ("2e1", "20"), ("0.0001", "0.0001"), ("7.50", "7.5"), ("0.00001", nil),
            ("100.1", nil), ("-1", nil), ("e", nil), ("", nil),
        ] as [(String, String?)])
    func aPercentIsExactOrRefused(text: String, read: String?) { #expect(Percent(text)?.description == read) }
}
