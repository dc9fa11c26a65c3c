import Arguments
import CupcakeClient

extension Command {
    static let menu = Command(
        "menu", summary: "Show the flavors and prices", examples: ["cupcake menu", "cupcake menu sold-out rainbow"],
        subcommands: [menuSoldOut, menuRestock]
    ) { session in
        try await session.show(.menu, \.lines)
    }
}

extension Menu {
    var lines: [Line] {
        let rows: [[Line]] = flavors.map {
            [Line($0.name), Line(money($0.surchargeCents, currency)), Line($0.isSoldOut ? "sold out" : "", .bad)]
        }
        let terms = """
            Each cake is \(money(cakeCents, currency)), plus \(money(frostingCents, currency)) with frosting and \
            \(money(sprinklesCents, currency)) with sprinkles.
            An order is \(minQuantity) to \(maxQuantity) cakes, and pays its flavor's surcharge once.
            """
        return Table.lines([.init("Flavor", .text), .init("Surcharge", .number), .init("")], rows) + [""]
            + Line.paragraphs(terms, width: Screen.output.proseWidth)
    }
}
