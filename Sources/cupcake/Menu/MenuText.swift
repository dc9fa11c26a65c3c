import CupcakeClient
import Parsing

extension Menu {
    /// What is on sale as it is shown: the flavors and then the products, each by position.
    var shownListings: [Listing] { shownFlavors.map(\.listing) + shownProducts.map(\.listing) }

    /// The flavors and the products, each with their terms. The numbers count `shownListings` from 1.
    func lines(numbered: Bool = false) -> [Line] {
        let (flavors, products) = (shownFlavors, shownProducts)
        let each = hasOnePrice ? [] : flavors.map(\.cakeCents)
        let surcharges = hasSurcharges ? flavors.map(\.surchargeCents) : []
        return sections([
            table(
                "Flavor", flavors.map(\.listing), prices: ["Each": each, "Surcharge": surcharges],
                from: numbered ? 1 : nil),
            flavors.isEmpty ? [] : terms.flatMap { prose($0) },
            table(
                "Product", products.map(\.listing), prices: ["Each": products.map(\.cents)],
                from: numbered ? flavors.count + 1 : nil),
            products.flatMap { prose(terms(of: $0)) },
        ])
    }

    /// Such as "6 inch or 8 inch (+£15.00, contains nuts)".
    func choices(of option: Product.Option) -> String {
        let choices = option.choices.map { choice in
            let price = choice.cents == 0 ? [] : ["+" + money(choice.cents, currency)]
            return choice.name + bracketed(price + contents(choice.allergens))
        }
        return listed(choices, with: "or")
    }

    private var shownFlavors: [Flavor] { flavors.byPosition(\.listing) }

    private var shownProducts: [Product] { products.byPosition(\.listing) }

    private var hasOnePrice: Bool { flavorsOnSale.allSatisfy { $0.cakeCents == cakeCents } }

    private var hasSurcharges: Bool { flavorsOnSale.contains { $0.surchargeCents != 0 } }

    /// A column that would be empty is left out.
    private func table(
        _ title: String, _ listings: [Listing], prices: KeyValuePairs<String, [Int]>, from firstNumber: Int?
    ) -> [Line] {
        let numbers: [Line] = firstNumber.map { first in listings.indices.map { "\(first + $0)" } } ?? []
        var all: [(heading: Table.Column, cells: [Line])] = [
            (.init("", .number), numbers), (.init(title, .text), listings.map { Line($0.name) }),
        ]
        all += prices.map { title, cents in (.init(title, .number), cents.map { Line(money($0, currency)) }) }
        all += [
            // Allergens are never shortened.
            (.init("Allergens"), listings.map { Line($0.allergens.joined(separator: ", ")) }),
            (.init(""), listings.map(\.availability)),
            (.init("Description", .text, optional: true), listings.map { Line($0.description ?? "") }),
        ]
        let columns = all.filter { $0.cells.contains { $0.width > 0 } }
        return Table.lines(columns.map(\.heading), listings.indices.map { row in columns.map { $0.cells[row] } })
    }

    private var terms: [String] {
        let toppings =
            [("frosting", frostingCents, frostingAllergens), ("sprinkles", sprinklesCents, sprinklesAllergens)]
            + extras.map { ($0.name, $0.cents, $0.allergens) }
        let additions = listed(toppings.map { "\(money($1, currency)) with \($0)\(bracketed(contents($2)))" })
        let boxes = boxSizes.isEmpty ? "" : " in boxes of \(listed(boxSizes.map(String.init), with: "or"))"
        let discounts = quantityDiscounts.map { "\($0.percent)% off from \($0.from) cakes" }
        return [
            hasOnePrice
                ? "Each cake is \(money(cakeCents, currency)), plus \(additions)."
                : "Each cake costs a further \(additions).",
            "An order \(shownProducts.isEmpty ? "" : "of cupcakes ")is \(minQuantity) to \(maxQuantity) cakes\(boxes)"
                + (hasSurcharges ? ", and pays each flavor's surcharge once." : "."),
        ] + (discounts.isEmpty ? [] : ["It gets \(listed(discounts))."])
    }

    private func terms(of product: Product) -> String? {
        let message =
            product.messageLength > 0 ? ["a message of up to \(counted(product.messageLength, "character"))"] : []
        let parts = product.options.map { "\($0.name) \(choices(of: $0))" } + message
        return parts.isEmpty ? nil : "\(product.name): \(parts.joined(separator: "; "))."
    }
}

private func contents(_ allergens: [String]) -> [String] { allergens.isEmpty ? [] : ["contains \(listed(allergens))"] }

private func bracketed(_ notes: [String]) -> String { notes.isEmpty ? "" : " (\(notes.joined(separator: ", ")))" }

extension Array {
    /// Without what is retired. The sort is stable, so whatever has no position keeps the menu's order.
    fileprivate func byPosition(_ listing: (Element) -> Listing) -> [Element] {
        filter { !listing($0).isRetired }.sorted { listing($0).position ?? .max < listing($1).position ?? .max }
    }
}

extension Listing {
    /// Such as "15 Nov to 6 Jan, 48 a day, sold out on 24 Dec".
    fileprivate var availability: Line {
        guard !isSoldOut else { return Line("sold out", .bad) }
        let ends = [season?.from, season?.until].compactMap { Day("2000-\($0 ?? "")")?.short }
        let limits = [
            ends.isEmpty ? nil : ends.joined(separator: " to "), dailyLimit.map { "\($0) a day" },
            leadDays == 0 ? nil : counted(leadDays, "day's", plural: "days'") + " notice",
        ]
        let days = soldOutDays.prefix(3).map(\.short) + (soldOutDays.count > 3 ? ["\(soldOutDays.count - 3) more"] : [])
        let soldOut = days.isEmpty ? [] : [Line("sold out on \(listed(days))", .bad)]
        return (limits.compactMap(\.self).map { Line($0) } + soldOut).joined(by: ", ")
    }
}

extension Day {
    /// Such as "15 Nov".
    fileprivate var short: String { dayAndMonth.split(separator: " ").map { $0.prefix(3) }.joined(separator: " ") }
}
