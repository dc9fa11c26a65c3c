import CupcakeClient
import FoundationEssentials
import ProgramSupport

/// The settings file, which lists the destinations.
struct Settings {
    /// Half of the daemon's limit on consumers.
    private static let maxWebhooks = 50

    private(set) var destinations: [any Destination] = []

    /// Reads the file and those that it names. The error names every fault.
    init(file path: String) throws(SetupError) {
        let directory = path.lastIndex(of: "/").map { String(path[...$0]) } ?? ""
        var file = Section(try Self.members(of: path), directory: directory)
        readWebhooks(from: &file)
        if let json = file.value("email", "an object in { }", { $0 }),
            let mail = file.section(json, at: "email", MailSettings.init)
        {
            destinations += mail.audiences.map { Mailer(for: $0, settings: mail) }
        }
        file.refuseUnknownKeys()
        guard file.faults.isEmpty else { throw SetupError("\(path): \(file.faults.joined(separator: "\n\(path): "))") }
        guard !destinations.isEmpty else { throw SetupError("\(path): names no destination; add webhooks or email") }
    }

    private mutating func readWebhooks(from file: inout Section) {
        let list = file.list("webhooks") ?? []
        guard list.count <= Self.maxWebhooks else {
            return file.fault("webhooks", "may have at most \(Self.maxWebhooks)")
        }
        for (index, json) in list.enumerated() {
            let key = "webhooks[\(index)]"
            guard let webhook = file.section(json, at: key, Webhook.init) else { continue }
            if destinations.contains(where: { $0.name == webhook.name }) {
                file.fault("\(key).name", "is taken by an earlier webhook; give each its own")
            }
            destinations.append(webhook)
        }
    }

    private static func members(of path: String) throws(SetupError) -> [String: JSONValue] {
        let text: [UInt8]
        do { text = try strictJSON(ofSettingsFile: path) } catch { throw SetupError(error.description) }
        guard let json = try? JSONDecoder().decode(JSONValue.self, from: Data(text)) else {
            throw SetupError("\(path): has a number that is out of range")
        }
        guard case .object(let members) = json else { throw SetupError("\(path): must be an object in { }") }
        return members
    }
}
