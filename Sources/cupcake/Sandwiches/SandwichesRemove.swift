import Arguments
import CupcakeClient

extension Command {
    static let sandwichesRemove = Command(
        "remove", summary: "Take a sandwich off the board", operands: [.sandwich],
        examples: ["cupcake sandwiches remove Club"]
    ) { session in
        try await session.show(.removeSandwich(session.chosenSandwich().sandwich.id), \.list.lines)
    }
}
