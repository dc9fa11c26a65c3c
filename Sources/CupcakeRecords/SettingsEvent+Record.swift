import CupcakeCore
import JSON

extension SettingsEvent {
    enum Name: String {
        case settings, image, imageDropped
    }

    init?(record: JSON, named name: Name, withDetails: Bool) {
        switch name {
        case .settings:
            guard let number = record.cents("revision"), let settings = record["settings"], settings.kind == .object
            else { return nil }
            var revision = SettingsRevision()
            revision.number = number
            revision.text = Array(settings.source)
            revision.flavorNames = record.read("flavorNames") ?? []
            revision.isFromFile = record["fromFile"] != nil
            revision.key = record.read("key")
            self = .changed(revision)
        case .image:
            guard let id = record["image"]?.string else { return nil }
            self = .imageAdded(id: id, base64: withDetails ? record["data"]?.string ?? "" : "")
        case .imageDropped:
            guard let id = record["image"]?.string else { return nil }
            self = .imageDropped(id: id)
        }
    }

    func writeRecord(to writer: inout JSONWriter) {
        switch self {
        case .changed(let revision):
            writer.event(Name.settings)
            writer.member("revision", revision.number)
            writer.member("key", revision.key)
            writer.member("fromFile", revision.isFromFile ? true : nil)
            if !revision.flavorNames.isEmpty { writer.member("flavorNames", revision.flavorNames) }
            writer.key("settings")
            writer.value(encoded: revision.text)
        case .imageAdded(let id, let base64):
            writer.event(Name.image)
            writer.member("image", id)
            writer.member("data", base64)
        case .imageDropped(let id):
            writer.event(Name.imageDropped)
            writer.member("image", id)
        }
    }
}
