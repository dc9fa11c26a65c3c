import Arguments
import CupcakeClient

extension Command {
    static let menu = Command(
        "menu", summary: "Show what the shop sells, and its prices",
        examples: ["cupcake menu", "cupcake menu sold-out rainbow"],
        subcommands: [menuShow, menuSoldOut, menuRestock], run: showMenu)

    private static let menuShow = Command(
        "show", summary: "Show the flavors, products, extras, discounts, limits and allergens",
        examples: ["cupcake menu show"],
        run: showMenu)
}

@Sendable private func showMenu(in session: Session) async throws { try await session.show(.menu) { $0.lines() } }
