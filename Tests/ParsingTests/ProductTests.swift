import CupcakeValues
import Parsing
import Testing

@Suite struct ProductTests {
    private static let menu: Menu = {
        func option(_ name: String, _ choices: String...) -> Product.Option {
            Product.Option(name: name, choices: choices.map { Product.Choice(name: $0, cents: 0, allergens: []) })
        }
        var menu = Menu()
        menu.flavors.append(Menu.Flavor(Listing(name: #"The "Elvis""#), cakeCents: 1, surchargeCents: 0))
        menu.products = ["Cake", "Cake pop", "Loaf (rye)", "7 grain roll"].map { Product(Listing(name: $0), cents: 1) }
        menu.products[0].options = [
            option("Size", "6 inch", "8 inch", #"10""#, "2 tiers, tall"), option("Sponge", "Lemon", "Chocolate"),
            option("Filling", "Jam", "Chocolate"),
        ]
        menu.products[0].messageLength = 40
        return menu
    }()

    private func read(_ text: String, takesPartsOfNames: Bool = false) -> String {
        do {
            return try ItemParser(menu: Self.menu, takesPartsOfNames: takesPartsOfNames).items(from: text).map { item in
                let flavor: String? = if case .name(let name) = item.flavor { "flavor \(name)" } else { nil }
                let names = [item.quantity.map(String.init), flavor, item.product, item.name.map { "custom \($0)" }]
                let parts = (names + item.choices.map { "\($0.option)=\($0.name)" } + [item.message]).compactMap(\.self)
                return (parts + item.allergens).joined(separator: "|")
            }.joined(separator: " & ")
        } catch { return error.description }
    }

    @Test(arguments: [
        ("1 Cake (8 inch)", "1|Cake|Size=8 inch"), ("1 Cake + 8 INCH + lemon", "1|Cake|Size=8 inch|Sponge=Lemon"),
        ("1 Cake, 8 inch, jam", "1|Cake|Size=8 inch|Filling=Jam"), ("1 Cake - 8inch", "1|Cake|Size=8 inch"),
        ("1 Cake 8 inch", "1|Cake|Size=8 inch"), ("Cake (size: 6 inch) x 2", "2|Cake|Size=6 inch"),
        ("1 Cake (2 tiers, tall, Lemon)", "1|Cake|Size=2 tiers, tall|Sponge=Lemon"),
        ("1 Cake (6 inch, Chocolate, Chocolate)", "1|Cake|Size=6 inch|Sponge=Chocolate|Filling=Chocolate"),
        ("1 Cake (Lemon, Chocolate)", "1|Cake|Sponge=Lemon|Filling=Chocolate"),
        ("1 Cake (Filling=Chocolate)", "1|Cake|Filling=Chocolate"), ("3 cake pop", "3|cake pop"),
        ("2 Loaf (rye); 7 grain roll x 4", "2|Loaf (rye) & 4|7 grain roll"),
        (#"1 Cake (10") "Hi", 6 Vanilla"#, #"1|Cake|Size=10"|Hi & 6|flavor Vanilla"#),
        (#"1 Cake "Love, 2 you; x 3 + @all"; 3 Cake pop"#, "1|Cake|Love, 2 you; x 3 + @all & 3|Cake pop"),
        ("1 Cake “Happy 40th”", "1|Cake|Happy 40th"), ("1 Cake 'Mum's day'", "1|Cake|Mum's day"),
        ("1 Cake (8 inch), message: Well done", "1|Cake|Size=8 inch|Well done"),
        (#"1 Cake Message: "Well done""#, "1|Cake|Well done"), (#"1 Cake "a message: b""#, "1|Cake|a message: b"),
        // What was a flavor or a custom item before the shop had products still is.
        (#"6 The "Elvis""#, #"6|flavor The "Elvis""#), ("1 Cake @ 120", "1|custom Cake"),
        (#"1 8" tier @ 5; 1 6" tier @ 4"#, #"1|custom 8" tier & 1|custom 6" tier"#),
        ("1 Tier @ 5 tax zero contains tree nuts, egg", "1|custom Tier|tree nuts|egg"),
        // The daemon reports these, with the order's other faults.
        ("2 Cakes", "2|Cakes"), ("1 Cake (Size: 9 inch)", "1|Cake|Size=9 inch"),
        ("1 Tart (Size: small)", "1|Tart|Size=small"),
    ])
    func aProductIsReadAsPeopleTypeIt(text: String, items: String) { #expect(read(text) == items) }

    @Test(arguments: [
        ("1 Cake (Chocolate)", #"write "Sponge: Chocolate" or "Filling: Chocolate""#),
        ("1 Cake (6 inch, 8 inch)", "Size is chosen twice"), ("1 Cake Happy 40th", "a message goes last"),
        (#"1 Cake "A" + 1 Cake "B""#, "is not a choice"), (#"6 Vanilla "Hi""#, "only a product takes a message"),
        ("3 Cake pop + sprinkles", "it has none"), ("1 Tier @ 5 contains", "write the allergens"),
    ])
    func whatIsInDoubtIsRefused(text: String, reason: String) { #expect(read(text).contains(reason), "\(read(text))") }

    @Test func aPersonAtTheTerminalMayTypePartsOfNames() {
        #expect(
            read("2 grain; 1 cake (8, lem)", takesPartsOfNames: true)
                == "2|7 grain roll & 1|cake|Size=8 inch|Sponge=Lemon")
    }
}
