/// The command line's options.
struct Options {
    static let help = """
        usage: cupcake-web [--endpoint ENDPOINT] [--listen HOST:PORT] [--token-file FILE] [--orders-per-minute N]

        Serves a cupcaked daemon over HTTP: an API for apps, the shop's pages and the pages for staff.

          --endpoint ENDPOINT    the daemon; by default CUPCAKE_ENDPOINT, your own daemon, then the service
          --listen HOST:PORT     where to serve; by default 127.0.0.1:8080
          --token-file FILE      holds the staff token; without it, staff routes are closed
          --orders-per-minute N  how many orders one address may place; by default 30
          --version              prints the version

        Exit codes: 0 stopped by a signal, 2 wrong usage, 78 unusable token file, address or endpoint.
        """

    private(set) var endpoint: String?
    private(set) var listen = "127.0.0.1:8080"
    private(set) var tokenFile: String?
    private(set) var ordersPerMinute = 30

    init(_ arguments: [String]) throws(SetupError) {
        var reader = OptionReader(arguments)
        while let name = reader.nextName() {
            switch name {
            case "--endpoint": endpoint = try reader.value("an endpoint, such as ipc:///run/cupcaked/requests.sock")
            case "--listen": listen = try reader.value("HOST:PORT, such as 127.0.0.1:8080 or [::1]:8080")
            case "--token-file": tokenFile = try reader.value("the path of a file")
            case "--orders-per-minute":
                ordersPerMinute = try reader.value("a whole number above 0") { Int($0).flatMap { $0 > 0 ? $0 : nil } }
            default: throw reader.unknownOption
            }
        }
    }
}
