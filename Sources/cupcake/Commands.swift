import Arguments

extension Command {
    static let root = Command(
        "cupcake", summary: "Order cupcakes and run a shop through the cupcaked daemon",
        details: """
            With no options it finds your own daemon, or else the system's service. Results go to standard output,
            and everything else to standard error.
            """,
        examples: [
            "cupcake menu", "cupcake order place", "cupcake order list --status accepted", "cupcake help kitchen",
        ],
        subcommands: [order, menu])

    private static let order = Command(
        "order", summary: "Place, find and change orders",
        subcommands: [
            orderPlace,
            orderQuote,
            orderShow,
            orderList,
            orderUpdate,
            orderCancel,
            orderErase,
            orderWatch,
        ])
}
