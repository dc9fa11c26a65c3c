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
            options: [.endpoint, .listen, .tokenFile, .ordersPerMinute, .unpaidOrders],
            examples: ["cupcake-web --token-file token", "cupcake-web --listen [::1]:9000 --unpaid-orders 20"],
            action: ()),
        version: productVersion, manualSection: 8,
        sections: [
            (
                "EXIT STATUS",
                [
                    ("0", "A signal stopped it."), ("2", "The command line is wrong."),
                    ("78", "The token file, the address or the endpoint cannot be used."),
                ]
            )
        ])

    var endpoint: String?
    var listen = "127.0.0.1:8080"
    var tokenFile: String?
    var ordersPerMinute = 30
    var unpaidOrders = 5
}

extension Options {
    init(_ given: Invocation) throws(UsageError) {
        self.init()
        endpoint = try given.value(.endpoint, expected: "an endpoint") { $0.isEmpty ? nil : $0 }
        listen = given.value(.listen) ?? listen
        tokenFile = try given.value(.tokenFile, expected: "the path of a file") { $0.isEmpty ? nil : $0 }
        ordersPerMinute = try given.integer(.ordersPerMinute, in: 1...1_000_000_000) ?? ordersPerMinute
        unpaidOrders = try given.integer(.unpaidOrders, in: 0...1000) ?? unpaidOrders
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
}
