import CupcakeClient

extension Command {
    static let sandwichesList = Command("list", summary: "Show the board", examples: ["cupcake sandwiches list"]) {
        try await $0.show(.sandwiches, \.lines)
    }
}
