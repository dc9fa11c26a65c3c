import ProgramSupport

/// The command line's options.
struct Options {
    static let help = """
        usage: cupcake-notify --config FILE [--endpoint ENDPOINT] [--profile FILE] [--check-config | --test NAME]

        Sends a cupcaked daemon's events to webhooks, and emails customers and staff about orders. Each destination
        is a consumer named notify-NAME, and gets its events in order and at least once. The settings are described
        in /usr/share/doc/cupcaked/events.md.

          --config FILE        the settings, which list the destinations
          --endpoint ENDPOINT  the daemon; by default CUPCAKE_ENDPOINT, your own daemon, then the service
          --profile FILE       holds the keys for a tcp endpoint; they must be a staff client's
          --check-config       check the settings and the files that they name, and send nothing
          --test NAME          send one sample to the webhook of that name, or to email; needs no daemon
          --version            print the version

        Exit codes: 0 done or stopped by a signal, 1 the sample was not delivered, 2 wrong usage, 78 unusable
        settings, endpoint or profile.
        """

    enum Action {
        case run
        case checkSettings
        case sendSample(destination: String)
    }

    private(set) var settingsFile = ""
    private(set) var endpoint: String?
    private(set) var profile: String?
    private(set) var action = Action.run

    init(_ arguments: [String]) throws(SetupError) {
        var reader = OptionReader(arguments)
        while let name = reader.nextName() {
            switch name {
            case "--config": settingsFile = try reader.value("the path of a file")
            case "--endpoint": endpoint = try reader.value("an endpoint, such as ipc:///run/cupcaked/requests.sock")
            case "--profile": profile = try reader.value("the path of a file")
            case "--test": try choose(.sendSample(destination: reader.value("a webhook's name, or email")))
            case "--check-config":
                try reader.expectNoValue()
                try choose(.checkSettings)
            default: throw reader.unknownOption
            }
        }
        guard !settingsFile.isEmpty else { throw SetupError("--config is required") }
    }

    private mutating func choose(_ chosen: Action) throws(SetupError) {
        guard case .run = action else { throw SetupError("give one --check-config or one --test") }
        action = chosen
    }
}
