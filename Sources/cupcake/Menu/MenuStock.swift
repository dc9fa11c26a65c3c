import Arguments
import CupcakeClient

private let dueOption = Option.due(help: "Only for orders that are due on this day")

extension Command {
    static let menuSoldOut = stock("sold-out", summary: "Stop taking orders for a flavor or a product", soldOut: true)
    static let menuRestock = stock("restock", summary: "Take orders for a flavor or a product again", soldOut: false)

    private static func stock(_ name: String, summary: String, soldOut: Bool) -> Command {
        Command(
            name, summary: summary, operands: [Operand("NAME", help: "A flavor or a product from the menu")],
            options: [dueOption],
            examples: ["cupcake menu \(name) rainbow", "cupcake menu \(name) rainbow --due today"]
        ) { session in
            let day = try await session.dueDay(dueOption)
            try await session.show(.mark(session.given.operands[0], soldOut: soldOut, on: day)) { $0.lines() }
        }
    }
}
