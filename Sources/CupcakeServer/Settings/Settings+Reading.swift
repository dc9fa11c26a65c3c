import CupcakeCore
import CupcakeProtocol
import JSON
import SettingsFile

/// The settings file, key by key. Every fault is gathered, so that one message names them all.
extension Settings {
    /// The keys for which `null` can only mean the default. Elsewhere it might mean "none", as for a price or a tax class.
    private static let keysThatMayBeNull: Set = [
        "dataDirectory", "listen", "feed", "customerFeedPort", "tillFeedPort", "resortsFile", "cluster", "security",
        "secretKeyFile", "clientsFile",
    ]

    mutating func read(_ json: JSON, in directory: String) throws(Refusal) {
        guard json.kind == .object else { throw Refusal(.invalid, "the settings must be an object in { }") }
        var file = Fields(json)
        dataDirectory = file.path("dataDirectory", in: directory) ?? dataDirectory
        listen = file.endpoints("listen", in: directory)
        feed = file.endpoints("feed", in: directory)
        customerFeedPort = file.number("customerFeedPort", in: 1...65535).map(UInt16.init)
        tillFeedPort = file.number("tillFeedPort", in: 1...65535).map(UInt16.init)
        resortsFile = file.path("resortsFile", in: directory)
        file.section("storage") { writesOrderFiles = $0.optional("orderFiles") ?? true }
        file.section("cluster") { cluster = ClusterSettings(&$0) }
        namesTimeZone = ShopSettings(&file).presentation.timeZone != nil
        file.section("security") { fields in
            secretKeyFile = fields.path("secretKeyFile", in: directory)
            clientsFile = fields.path("clientsFile", in: directory)
            allowsPlainTCP = fields.optional("allowPlainTCP") ?? false
            if secretKeyFile != nil, clientsFile == nil {
                fields.fault("clientsFile", .required, "is required with secretKeyFile, or nobody could connect")
            }
        }
        file.refuseUnknownKeys()
        file.refuseNulls(except: Self.keysThatMayBeNull.union(ShopSettings.keysThatMayBeNull))
        guard file.faults.isEmpty else { throw Refusal(faults: file.faults) }
        shopSections = .object(JSONTree(json).members.filter { ShopSettings.sections.contains($0.key) })
    }
}
