import Arguments
import CupcakeClient

extension Command {
    static let favoritesErase = Command(
        "erase", summary: "Remove a list and its owner's name for good",
        details: "It removes every record of the list from the shop's files. On a terminal it asks first.",
        operands: [Operand("NAME", help: "Whose list")], options: [Prompt.yes],
        examples: ["cupcake favorites erase till-1"]
    ) { session in
        let user = session.given.operands[0]
        if let prompt = Prompt(session.given) {
            let size = counted(try await session.fetch(.favorites(user: user)).resorts.count, "favorite")
            guard try prompt.confirm("Erase the list \(user, .strong), which has \(size)? This cannot be undone.")
            else {
                throw CommandError(.refused, "nothing was erased")
            }
        }
        try await session.show(.eraseFavorites(user: user)) { _ in ["No record of the list \"\(user)\" is left."] }
    }
}
