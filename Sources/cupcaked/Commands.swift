import Arguments
import CupcakeServer
import Posix

/// A command returns the lines to print.
typealias Work = @Sendable (Invocation) throws -> [String]
typealias Command = CommandDefinition<Work>

extension Option {
    static let config = Option("config", value: "FILE", help: "Read the settings from FILE", completion: .file)
    static let dataDirectory = Option("data-dir", value: "DIR", help: "Keep the data in DIR", completion: .directory)
    static let listen = Option(
        "listen", value: "ENDPOINT", help: "Take requests on ipc://PATH or tcp://HOST:PORT", repeatable: true)
    static let feed = Option("feed", value: "ENDPOINT", help: "Publish changes on this endpoint", repeatable: true)
    static let daily = Option("daily", help: "Add a backup to a folder of daily backups")
    static let keep = Option("keep", value: "N", help: "Keep the newest N daily backups (default 14)")
    static let check = Option("check-config", help: "Check the settings and the files that they name, then exit")
}

extension Command {
    private init(
        _ name: String, summary: String, details: String, operands: [Operand] = [], options: [Option] = [],
        examples: [String], subcommands: [Command] = [], run: @escaping Work
    ) {
        self.init(
            name, summary: summary, details: details, operands: operands, options: options, examples: examples,
            subcommands: subcommands, action: run)
    }

    static let root = Command(
        "cupcaked", summary: "Take cupcake orders over ZeroMQ, and keep favorites and sandwiches in sync",
        details: """
            With no command it serves until SIGTERM or SIGINT, and reloads its settings on SIGHUP. Flags override the
            settings file, which is ~/.config/cupcaked/cupcaked.json if there is one.

            Run by root with neither --config nor --data-dir, the commands below work on the system's service.
            """,
        options: [.listen, .feed, .check],
        examples: [
            "cupcaked", "cupcaked --data-dir ./shop --listen tcp://127.0.0.1:5555",
            "cupcaked --config cupcaked.json --check-config",
        ],
        subcommands: [verify, repair, backup, restore, leave]
    ) { given in
        let source = given.source(files: [Places.settings])
        if given.has(.check) {
            try Settings(source).checkAgainstThisMachine()
            return [source.file.map { "\($0) is sound." } ?? "There is no settings file, and the defaults are sound."]
        }
        try Daemon(source).run()
        return []
    }

    private static let verify = Command(
        "verify", summary: "Check every record of the journal", details: "The daemon may be running.",
        examples: ["sudo cupcaked verify", "cupcaked verify --data-dir ./backup"]
    ) { try Maintenance(reading: $0.dataDirectory()).verify() }

    private static let repair = Command(
        "repair", summary: "Set damaged records aside, and keep all the others",
        details: "Stop the daemon first. It says which orders are affected. No order number is given out twice.",
        examples: ["sudo cupcaked repair"]
    ) { try Maintenance(changing: $0.dataDirectory()).repair() }

    private static let backup = Command(
        "backup", summary: "Make a verified copy of the journal",
        details: """
            The daemon may be running. The copy holds every order that was confirmed before it began.

            With --daily, DESTINATION is a folder of backups. The command adds one, deletes the oldest, and repeats every
            erasure in those that it keeps. `cupcake status` reports a daily backup that fails or is overdue.
            """,
        operands: [Operand("DESTINATION", help: "A new or empty directory", completion: .directory)],
        options: [.daily, .keep],
        examples: ["sudo cupcaked backup /var/backups/cupcaked-monday", "cupcaked backup --daily ~/cupcaked-backups"]
    ) { given in
        let count = try given.integer(.keep, in: 1...1000)
        guard given.has(.daily) || count == nil else { throw UsageError("--keep needs --daily") }
        let maintenance = try Maintenance(reading: given.dataDirectory())
        guard given.has(.daily) else { return try maintenance.backUp(to: given.operands[0]) }
        return try maintenance.backUpDaily(in: given.operands[0], keeping: count ?? 14)
    }

    private static let restore = Command(
        "restore", summary: "Bring a backup back",
        details: """
            Stop the daemon first. The present journal and order files are set aside, and numbering goes on after the
            highest order that they show.
            """,
        operands: [Operand("SOURCE", help: "A directory that `cupcaked backup` made", completion: .directory)],
        examples: ["sudo cupcaked restore /var/backups/cupcaked-monday"]
    ) { try Maintenance(changing: $0.dataDirectory(), mayBeNew: true).restore(from: $0.operands[0]) }

    private static let leave = Command(
        "leave", summary: "Let a cluster's data directory be used alone",
        details: "Stop the daemon first, and every other node. Then take cluster out of the settings.",
        examples: ["sudo cupcaked leave"]
    ) { try Maintenance(changing: $0.dataDirectory()).leave() }

    static let manualSections: [Program<Work>.Section] = [
        (
            "EXIT STATUS",
            [
                ("0", "Success."), ("1", "Any other failure."), ("2", "Wrong usage."),
                ("65", "The journal is damaged, from a newer version, or not the cluster's."),
                ("78", "The settings are wrong."),
            ]
        ),
        (
            "FILES",
            [
                (Places.serviceSettings, "The service's settings."), ("/var/lib/cupcaked", "The service's data."),
                ("~/.config/cupcaked/cupcaked.json", "The settings of a user's own daemon."),
                ("~/.local/share/cupcaked", "Its data."),
            ]
        ),
        (
            "ENVIRONMENT",
            [("TZ", "The time zone of due dates, the cutoff and reports, unless shop.timeZone names one.")]
        ),
    ]
}

extension Invocation {
    /// Without `--config`, the first of `files` that exists.
    fileprivate func source(files: [String]) -> SettingsSource {
        SettingsSource(
            file: value(.config) ?? files.first(where: Path.exists), dataDirectory: value(.dataDirectory),
            listen: values(.listen), feed: values(.feed))
    }

    fileprivate func dataDirectory() throws -> String {
        if let path = value(.dataDirectory) { return Path.absolute(path) }
        let files = (ThisProcess.isRoot ? [Places.serviceSettings] : []) + [Places.settings]
        return try Maintenance.dataDirectory(of: source(files: files))
    }
}
