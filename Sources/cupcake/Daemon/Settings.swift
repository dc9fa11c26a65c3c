import CupcakeClient

extension Command {
    static let settings = Command(
        "settings", summary: "Print the shop's settings as a file would have them",
        details: """
            It prints what has been set under menu, tax, orders and shop, whether in the editor or in a file. Pictures
            appear as their ids. To change the settings, use the editor, or edit the daemon's file and run `reload`.
            """,
        examples: ["cupcake settings", "cupcake settings > shop.json"]
    ) { session in
        let reply = try await session.reply(to: .settings)
        try Screen.output.write(json: session.wantsJSON ? reply.json + "\n" : reply.value.json)
    }
}
