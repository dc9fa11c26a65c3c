import Arguments
import CupcakeClient
import CupcakeProtocol
import JSON

extension Command {
    static let sandwichesShow = Command(
        "show", summary: "Show one sandwich", operands: [.sandwich], examples: ["cupcake sandwiches show Club"]
    ) { session in
        let (sandwich, board) = try await session.chosenSandwich()
        let json = JSONWriter.text {
            $0.member("ok", true)
            $0.object("sandwich", sandwich.writeMembers)
        }
        let facts = labelled([
            ("Ingredients", ["\(sandwich.ingredientCount)"]), ("Taste", [sandwich.isSpicy ? sandwich.spice : "mild"]),
            ("Place", ["\(board.prefix { $0.id != sandwich.id }.count + 1) of \(board.count)"]),
            ("Id", [Line(sandwich.id)]),
        ])
        try session.show(json: json, or: [Line(sandwich.name, .strong)] + facts)
    }
}
