// swift-tools-version: 6.3
import PackageDescription

let package = Package(
    name: "cupcaked",
    products: [
        .library(name: "CupcakeClient", targets: ["CupcakeClient"]),
        .executable(name: "cupcaked", targets: ["cupcaked"]),
        .executable(name: "cupcake", targets: ["cupcake"]),
        .executable(name: "cupcake-web", targets: ["cupcake-web"]),
        .executable(name: "cupcake-notify", targets: ["cupcake-notify"]),
    ],
    // A trait is off by default, so that plain `swift build` needs only libzmq3-dev. `make` turns them all on.
    traits: [
        .trait(name: "Gateway", description: "Lets cupcake-web serve HTTP. Needs libmicrohttpd-dev."),
        .trait(
            name: "LineEditing",
            description: "Lets a person edit their answers to cupcake's questions. Needs libedit-dev."),
        .trait(
            name: "Notifier",
            description: "Lets cupcake-notify send webhooks and emails, and cupcake-web take cards. "
                + "Needs libcurl4-openssl-dev."),
        .trait(name: "PostgreSQL", description: "Lets several daemons share one log. Needs libpq-dev."),
    ],
    targets: [
        .systemLibrary(name: "CEditLine", providers: [.apt(["libedit-dev"])]),
        .systemLibrary(name: "CLibPQ", providers: [.apt(["libpq-dev"])]),
        .systemLibrary(name: "CLinux"),
        .systemLibrary(name: "CSodium", providers: [.apt(["libsodium-dev"])]),
        .systemLibrary(name: "CZlib", providers: [.apt(["zlib1g-dev"])]),
        .systemLibrary(name: "CZMQ", providers: [.apt(["libzmq3-dev"])]),

        .target(name: "Archive"),
        .target(name: "CupcakeValues", dependencies: ["JSON", "Sodium"]),
        .target(name: "CupcakeCore", dependencies: ["Archive", "CupcakeValues", "Sodium"]),
        .target(name: "CupcakeRecords", dependencies: ["CupcakeCore", "JSON"]),
        .target(name: "JSON"),
        .target(name: "Posix", dependencies: ["CLinux"]),
        .target(name: "Sodium", dependencies: ["CSodium"]),
        .target(name: "ZeroMQ", dependencies: ["CZMQ", "Posix"]),
        .target(name: "CupcakeProtocol", dependencies: ["CupcakeValues", "JSON", "Sodium"]),
        .target(name: "SettingsFile", dependencies: ["CupcakeValues", "CupcakeProtocol", "JSON", "Posix"]),
        .target(
            name: "CupcakeClient",
            dependencies: ["CupcakeValues", "CupcakeProtocol", "JSON", "Posix", "SettingsFile", "ZeroMQ"]),
        .target(name: "Journal", dependencies: ["Archive", "CZlib", "JSON", "Posix", "Sodium"]),
        .target(
            name: "Postgres",
            dependencies: [
                .target(name: "CLibPQ", condition: .when(traits: ["PostgreSQL"])), "Journal", "JSON", "Posix",
            ]),
        .target(
            name: "CupcakeServer",
            dependencies: [
                "Archive", "CupcakeCore", "CupcakeProtocol", "CupcakeRecords", "Journal", "JSON", "Posix", "Postgres",
                "SettingsFile",
                "Sodium", "ZeroMQ",
            ],
            resources: [.embedInCode("../../Config/resorts.json")]),
        .target(name: "Wording", dependencies: ["CupcakeValues"]),
        .target(name: "Parsing", dependencies: ["CupcakeValues", "Wording"]),
        .target(name: "Arguments", dependencies: ["CupcakeValues", "Posix"]),
        .target(
            name: "Spreadsheet",
            dependencies: [
                "Arguments", "CupcakeClient", "CupcakeValues", "CupcakeProtocol", "JSON", "Parsing", "Posix", "Sodium",
                "Wording",
            ],
            resources: [.embedInCode("Reading/workbook.py")]),

        .executableTarget(
            name: "cupcaked", dependencies: ["Arguments", "CupcakeProtocol", "CupcakeServer", "Posix"]),
        .executableTarget(
            name: "cupcake",
            dependencies: [
                "Arguments", "CupcakeClient", "CupcakeValues", "CupcakeProtocol", "JSON", "Parsing", "Posix",
                "Spreadsheet",
                "Wording", "ZeroMQ", .target(name: "CEditLine", condition: .when(traits: ["LineEditing"])),
            ]),

        .systemLibrary(name: "CMicroHTTPD", providers: [.apt(["libmicrohttpd-dev"])]),
        .plugin(name: "EmbedPages", capability: .buildTool(), exclude: ["embed"]),
        .target(
            name: "HTTP",
            dependencies: [.target(name: "CMicroHTTPD", condition: .when(traits: ["Gateway"])), "CZlib", "Posix"]),
        .executableTarget(
            name: "cupcake-web",
            dependencies: [
                "Arguments", "CupcakeClient", "CupcakeValues", "CupcakeProtocol", "Curl", "HTTP", "JSON", "Posix",
                "Sodium", "Wording",
            ],
            exclude: ["Pages"], plugins: ["EmbedPages"]),

        .systemLibrary(name: "CCurl", providers: [.apt(["libcurl4-openssl-dev"])]),
        .target(name: "Curl", dependencies: [.target(name: "CCurl", condition: .when(traits: ["Notifier"])), "Posix"]),
        .executableTarget(
            name: "cupcake-notify",
            dependencies: [
                "Arguments", "CupcakeClient", "CupcakeValues", "CupcakeProtocol", "Curl", "JSON", "Posix",
                "SettingsFile",
                "Sodium", "Wording",
            ]),

        .testTarget(name: "ArchiveTests", dependencies: ["Archive"]),
        .testTarget(name: "ArgumentsTests", dependencies: ["Arguments"]),
        .testTarget(
            name: "CupcakeClientTests", dependencies: ["CupcakeClient", "CupcakeValues", "JSON", "Posix", "ZeroMQ"]),
        .testTarget(name: "GatewayTests", dependencies: ["cupcake-web", "CupcakeValues", "HTTP", "JSON", "Posix"]),
        .testTarget(name: "NotifierTests", dependencies: ["cupcake-notify", "CupcakeValues", "Curl"]),
        .testTarget(name: "PosixTests", dependencies: ["Posix"]),
        .testTarget(name: "ParsingTests", dependencies: ["CupcakeValues", "Parsing"]),
        .testTarget(
            name: "CommandTests",
            dependencies: ["Arguments", "cupcake", "CupcakeClient", "CupcakeProtocol", "JSON", "Wording"]),
        .testTarget(name: "SpreadsheetTests", dependencies: ["CupcakeValues", "Parsing", "Spreadsheet", "Wording"]),
        .testTarget(name: "TestSupport", dependencies: ["CupcakeValues", "Journal", "Posix"]),
        .testTarget(name: "JSONTests", dependencies: ["JSON", "TestSupport"]),
        .testTarget(
            name: "CupcakeCoreTests",
            dependencies: ["CupcakeCore", "CupcakeRecords", "CupcakeValues", "JSON", "TestSupport"]),
        .testTarget(name: "JournalTests", dependencies: ["Journal", "JSON", "Posix", "Postgres", "TestSupport"]),
        .testTarget(
            name: "CupcakeServerTests",
            dependencies: [
                "CupcakeCore", "CupcakeProtocol", "CupcakeRecords", "CupcakeServer", "Journal", "JSON", "Posix",
                "TestSupport",
                "ZeroMQ",
            ]),
    ]
)
