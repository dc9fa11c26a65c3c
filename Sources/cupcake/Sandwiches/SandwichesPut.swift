import Arguments
import CupcakeClient

private let nameOption = Option("name", value: "NAME", help: "A new name")
private let ingredientsOption = Option("ingredients", value: "N", help: "How many ingredients it has")
private let spicyOption = Option("spicy", help: "Mark it as spicy")
private let mildOption = Option("mild", help: "Take the spicy mark off")

extension Command {
    static let sandwichesAdd = Command(
        "add", summary: "Add a sandwich at the end of the board",
        operands: [Operand("NAME", help: "What the sandwich is called")], options: [ingredientsOption, spicyOption],
        examples: [
            "cupcake sandwiches add Club --ingredients 4", "cupcake sandwiches add 'Banh mi' --ingredients 6 --spicy",
        ]
    ) { session in
        guard let count = try session.given.integer(ingredientsOption, in: Sandwich.ingredientCounts) else {
            throw UsageError("say how many ingredients it has: \(ingredientsOption.spelling) N")
        }
        let sandwich = Sandwich(
            name: session.given.operands[0], ingredientCount: count, isSpicy: session.given.has(spicyOption))
        try await session.show(.put(sandwich), \.list.lines)
    }

    static let sandwichesEdit = Command(
        "edit", summary: "Change a sandwich", operands: [.sandwich],
        options: [nameOption, ingredientsOption, spicyOption, mildOption],
        examples: ["cupcake sandwiches edit Club --ingredients 5 --spicy"]
    ) { session in
        let given = session.given
        try given.forbid(spicyOption, with: [mildOption])
        guard [nameOption, ingredientsOption, spicyOption, mildOption].contains(where: given.has) else {
            throw UsageError("say what to change: --name, --ingredients, --spicy or --mild")
        }
        let count = try given.integer(ingredientsOption, in: Sandwich.ingredientCounts)
        var sandwich = try await session.chosenSandwich().sandwich
        sandwich.name = given.value(nameOption) ?? sandwich.name
        sandwich.ingredientCount = count ?? sandwich.ingredientCount
        sandwich.isSpicy = given.has(spicyOption) || sandwich.isSpicy && !given.has(mildOption)
        try await session.show(.put(sandwich), \.list.lines)
    }
}
