import Arguments
import CupcakeClient

/// The command line.
struct Options {
    enum Action {
        case forward
        case checkSettings
        case sendSample(destination: String)
    }

    private static let config = Option(
        "config", value: "FILE", help: "The settings, which list the destinations", completion: .file)
    private static let endpoint = Option(
        "endpoint", value: "ENDPOINT", help: "The daemon; by default CUPCAKE_ENDPOINT, your own daemon or the service")
    private static let profile = Option(
        "profile", value: "FILE", help: "A staff client's keys for a tcp endpoint", completion: .file)
    private static let check = Option(
        "check-config", help: "Check the settings and the files that they name, then exit")
    private static let test = Option(
        "test", value: "NAME", help: "Send one sample to the webhook of that name, or to email; needs no daemon")

    static let program = Program(
        CommandDefinition(
            "cupcake-notify", summary: "Send a shop's events to webhooks, and email its customers and staff",
            details: """
                Each destination is a consumer named notify-NAME, and gets its events at least once. `cupcake events
                stuck` lists those that have failed. The settings are described in
                /usr/share/doc/cupcaked/docs/administrator/notifier.md.
                """,
            options: [config, endpoint, profile, check, test],
            examples: ["cupcake-notify --config notify.json", "cupcake-notify --config notify.json --test email"],
            action: ()),
        version: CupcakeClient.version, manualSection: 8,
        sections: [
            (
                "EXIT STATUS",
                [
                    ("0", "Done, or stopped by a signal."), ("1", "The sample was not delivered."),
                    ("2", "Wrong usage."), ("78", "The settings, the endpoint or the profile cannot be used."),
                ]
            )
        ])

    let settingsFile: String
    let endpoint: String?
    let profile: String?
    let action: Action

    init(_ given: Invocation) throws(UsageError) {
        guard let file = given.value(Self.config) else { throw UsageError("--config is missing: the settings' file") }
        try given.forbid(Self.check, with: [Self.test])
        settingsFile = file
        endpoint = given.value(Self.endpoint)
        profile = given.value(Self.profile)
        action = given.has(Self.check) ? .checkSettings : given.value(Self.test).map(Action.sendSample) ?? .forward
    }
}
