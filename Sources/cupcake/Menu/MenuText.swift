import CupcakeClient
import Parsing

extension Menu {
    /// The table of flavors and the terms under it. The numbers count `flavorsOnSale` from 1.
    func lines(numbered: Bool = false) -> [Line] {
        table(numbered: numbered) + [""] + terms.flatMap { Line.paragraphs($0, width: Screen.output.proseWidth) }
    }

    private var hasOnePrice: Bool { flavorsOnSale.allSatisfy { $0.cakeCents == cakeCents } }

    private var hasSurcharges: Bool { flavorsOnSale.contains { $0.surchargeCents != 0 } }

    /// A column that would be empty is left out.
    private func table(numbered: Bool) -> [Line] {
        let flavors = flavorsOnSale
        let all: [(heading: Table.Column, cells: [Line])] = [
            (.init("", .number), numbered ? flavors.indices.map { "\($0 + 1)" } : []),
            (.init("Flavor", .text), flavors.map { Line($0.name) }),
            (.init("Each", .number), hasOnePrice ? [] : flavors.map { Line(money($0.cakeCents, currency)) }),
            (
                .init("Surcharge", .number),
                hasSurcharges ? flavors.map { Line(money($0.surchargeCents, currency)) } : []
            ),
            // Allergens are never shortened.
            (.init("Allergens"), flavors.map { Line($0.allergens.joined(separator: ", ")) }),
            (.init(""), flavors.map(\.availability)),
            (.init("Description", .text, optional: true), flavors.map { Line($0.description ?? "") }),
        ]
        let columns = all.filter { $0.cells.contains { $0.width > 0 } }
        return Table.lines(columns.map(\.heading), flavors.indices.map { row in columns.map { $0.cells[row] } })
    }

    private var terms: [String] {
        let toppings =
            [("frosting", frostingCents), ("sprinkles", sprinklesCents)] + extras.map { ($0.name, $0.cents) }
        let additions = listed(toppings.map { "\(money($1, currency)) with \($0)" })
        let discounts = quantityDiscounts.map { "\($0.percent)% off from \($0.from) cakes" }
        return [
            hasOnePrice
                ? "Each cake is \(money(cakeCents, currency)), plus \(additions)."
                : "Each cake costs a further \(additions).",
            "An order is \(minQuantity) to \(maxQuantity) cakes"
                + (hasSurcharges ? ", and pays each flavor's surcharge once." : "."),
        ] + (discounts.isEmpty ? [] : ["It gets \(listed(discounts))."])
    }
}

extension Menu.Flavor {
    fileprivate var availability: Line {
        guard !isSoldOut else { return Line("sold out", .bad) }
        guard let season else { return "" }
        let ends = [season.from, season.until].compactMap { Day("2000-\($0)") }
        // Such as "15 Nov to 6 Jan".
        let short = ends.map { $0.dayAndMonth.split(separator: " ").map { $0.prefix(3) }.joined(separator: " ") }
        return Line(short.joined(separator: " to "))
    }
}
