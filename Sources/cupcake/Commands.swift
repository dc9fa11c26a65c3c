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
        subcommands: [
            order, menu, slots, kitchen, deliveries, customer, report, events, favorites, resorts, sandwiches, status,
            settings, reload, staff, keys,
        ])

    /// The commands that change nothing. Only these run when it is in doubt which daemon is meant.
    static let readingPaths = [
        "order quote", "order show", "order list", "order receipt", "order statement", "order history", "order watch",
        "order export",
        "menu", "menu show", "slots", "kitchen sheet", "deliveries", "report", "events", "events stuck",
        "events consumers",
        "favorites list", "favorites watch", "favorites export", "resorts list", "resorts show", "sandwiches list",
        "sandwiches show", "sandwiches watch", "status", "keys list", "settings", "staff list", "customer show",
    ].map { "cupcake \($0)" }

    private static let order = Command(
        "order", summary: "Place, find and change orders",
        subcommands: [
            orderPlace,
            orderQuote,
            orderShow,
            orderList,
            orderAmend,
            orderUpdate,
            orderUndo,
            orderCancel,
            orderPay,
            orderRefund,
            orderCredit,
            orderVoid,
            orderReceipt,
            orderStatement,
            orderHistory,
            orderErase,
            orderWatch,
            orderImport,
            orderExport,
        ])

    private static let kitchen = Command(
        "kitchen", summary: "Work through the orders that are due",
        subcommands: [kitchenNext, kitchenDone, kitchenRelease, kitchenExtend, kitchenWork, kitchenSheet])

    private static let favorites = Command(
        "favorites", summary: "Keep a list of favorite resorts",
        subcommands: [
            favoritesList, favoritesAdd, favoritesRemove, favoritesToggle, favoritesSync, favoritesWatch,
            favoritesImport, favoritesExport, favoritesErase,
        ])

    private static let resorts = Command(
        "resorts", summary: "Browse the catalog of ski resorts", subcommands: [resortsList, resortsShow])

    private static let sandwiches = Command(
        "sandwiches", summary: "Keep the board of today's sandwiches",
        subcommands: [
            sandwichesList, sandwichesShow, sandwichesAdd, sandwichesEdit, sandwichesMove, sandwichesRemove,
            sandwichesWatch,
        ])

    private static let customer = Command(
        "customer", summary: "Give a customer their data, or erase it", subcommands: [customerShow, customerErase])

    private static let staff = Command(
        "staff", summary: "Keep the list of people who can sign in", subcommands: [staffList, staffPut, staffRemove])

    private static let keys = Command(
        "keys", summary: "Let tills on other machines in, with encryption",
        details: """
            To enrol a till, read the server key from `keys list` on the server, run `keys new` with it on the till,
            and give the key which that prints to `keys add` on the server.
            """,
        subcommands: [keysNew, keysAdd, keysList, keysRevoke])
}
