import CupcakeProtocol
import CupcakeValues
import JSON
import Posix
import SettingsFile

/// Half of the daemon's limit on consumers.
private let mostWebhooks = 50
/// The keys whose default is none, or all.
private let keysThatMayBeNull: Set = [
    "webhooks", "email", "caFile", "events", "staff", "shopURL", "user", "passwordFile",
]

/// Reads the settings, and the files that they name. The error names every fault.
func readDestinations(from path: String) throws(UnusableSettings) -> [any Destination] {
    let directory = Path.directory(of: Path.absolute(path))
    return try readSettingsFile(path) { json throws(Refusal) in try destinations(in: json, directory: directory) }
}

private func destinations(in json: JSON, directory: String) throws(Refusal) -> [any Destination] {
    guard json.kind == .object else { throw Refusal(.invalid, "the settings must be an object in { }") }
    var file = Fields(json)
    var names: Set<String> = []
    var destinations: [any Destination] =
        file.list("webhooks", count: 0...mostWebhooks) { fields in
            let webhook = Webhook(&fields, in: directory)
            if let webhook, !names.insert(webhook.name).inserted {
                fields.fault("name", .disagreement, "is taken by an earlier webhook; give each its own")
            }
            return webhook
        } ?? []
    file.section("email") { fields in
        guard let mail = MailSettings(&fields, in: directory) else { return }
        destinations += mail.audiences.map { Mailer(for: $0, settings: mail) }
    }
    file.refuseUnknownKeys()
    file.refuseNulls(except: keysThatMayBeNull)
    guard file.faults.isEmpty else { throw Refusal(faults: file.faults) }
    guard !destinations.isEmpty else { throw Refusal(.invalid, "names no destination; add webhooks or email") }
    return destinations
}
