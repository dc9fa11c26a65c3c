import Arguments
import CupcakeClient

private let beforeOption = Option("before", value: "SANDWICH", help: "Put it just above this one")
private let firstOption = Option("first", help: "Put it at the top")
private let lastOption = Option("last", help: "Put it at the end (the default)")

extension Command {
    static let sandwichesMove = Command(
        "move", summary: "Give a sandwich another place on the board", operands: [.sandwich],
        options: [beforeOption, firstOption, lastOption],
        examples: ["cupcake sandwiches move 'Banh mi' --before Club", "cupcake sandwiches move Club --first"]
    ) { session in
        try session.given.forbid(beforeOption, with: [firstOption, lastOption])
        try session.given.forbid(firstOption, with: [lastOption])
        let (sandwich, board) = try await session.chosenSandwich()
        let next =
            session.given.has(firstOption) ? board.first : try session.given.value(beforeOption).map(board.sandwich)
        try await session.show(.moveSandwich(sandwich.id, before: next?.id), \.list.lines)
    }
}
