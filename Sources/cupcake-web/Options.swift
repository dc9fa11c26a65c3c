import Arguments
import CupcakeProtocol

/// What the command line chooses.
struct Options {
    static let program = Program(
        CommandDefinition(
            "cupcake-web", summary: "Serve a cupcaked daemon over HTTP: an API for apps, a storefront and a counter",
            details: """
                With no command it serves until SIGTERM or SIGINT. It speaks plain HTTP, so put a proxy with TLS in
                front of it before you open it to a network.
                """,
            options: [
                .endpoint, .listen, .tokenFile, .ordersPerMinute, .unpaidOrders, .stripeKeyFile, .publicURL, .stripeURL,
                .checkStripe,
            ],
            examples: ["cupcake-web --token-file token", "cupcake-web --listen [::1]:9000 --unpaid-orders 20"],
            action: ()),
        version: productVersion, manualSection: 8,
        sections: [
            (
                "EXIT STATUS",
                [
                    ("0", "A signal stopped it."), ("1", "--check-stripe found something wrong."),
                    ("2", "The command line is wrong."),
                    ("78", "The token file, Stripe's key file, an address or the endpoint cannot be used."),
                ]
            )
        ])

    var endpoint: String?
    var listen = "127.0.0.1:8080"
    var tokenFile: String?
    var ordersPerMinute = 30
    var unpaidOrders = 5
    var cards: CardOptions?
    var checksStripe = false
}

extension Options {
    init(_ given: Invocation) throws(UsageError) {
        self.init()
        endpoint = try given.value(.endpoint, expected: "an endpoint") { $0.isEmpty ? nil : $0 }
        listen = given.value(.listen) ?? listen
        tokenFile = try given.value(.tokenFile, expected: "the path of a file") { $0.isEmpty ? nil : $0 }
        ordersPerMinute = try given.integer(.ordersPerMinute, in: 1...1_000_000_000) ?? ordersPerMinute
        unpaidOrders = try given.integer(.unpaidOrders, in: 0...1000) ?? unpaidOrders
        checksStripe = given.has(.checkStripe)
        guard [.stripeKeyFile, .publicURL, .stripeURL, .checkStripe].contains(where: given.has) else { return }
        guard let keyFile = given.value(.stripeKeyFile), let publicURL = given.value(.publicURL) else {
            throw UsageError("to take cards, give both --stripe-key-file and --public-url")
        }
        // The message about a file that cannot be read would put the key in the log.
        guard !["sk_", "rk_"].contains(where: { keyFile.hasPrefix($0 + "live_") || keyFile.hasPrefix($0 + "test_") })
        else {
            throw UsageError("--stripe-key-file takes the path of a file that holds the key, not the key itself")
        }
        cards = CardOptions(
            keyFile: keyFile, publicURL: publicURL, stripeURL: given.value(.stripeURL) ?? StripeConnection.usualURL)
    }
}

extension Option {
    fileprivate static let endpoint = Option(
        "endpoint", value: "ENDPOINT", help: "The daemon; by default CUPCAKE_ENDPOINT, your own daemon or the service")
    fileprivate static let listen = Option(
        "listen", value: "HOST:PORT", help: "Where to serve; by default \(Options().listen)")
    fileprivate static let tokenFile = Option(
        "token-file", value: "FILE", help: "Holds the staff token; without it, staff routes are closed",
        completion: .file)
    fileprivate static let ordersPerMinute = Option(
        "orders-per-minute", value: "N",
        help: "How many orders one address may place in a minute; by default \(Options().ordersPerMinute)")
    fileprivate static let unpaidOrders = Option(
        "unpaid-orders", value: "N",
        help: "In a shop with limited places, how many of an address's orders of the last 24 hours may be open and "
            + "unpaid; by default \(Options().unpaidOrders), and 0 for any number")
    fileprivate static let stripeKeyFile = Option(
        "stripe-key-file", value: "FILE", help: "Holds a key of Stripe's; without it, cards are not taken",
        completion: .file)
    fileprivate static let publicURL = Option(
        "public-url", value: "URL", help: "The shop's address, to which Stripe sends customers back")
    fileprivate static let stripeURL = Option(
        "stripe-url", value: "URL", help: "Where Stripe's API is; by default \(StripeConnection.usualURL)")
    fileprivate static let checkStripe = Option(
        "check-stripe", help: "Say whether Stripe accepts the key for all that is needed, and exit")
}
