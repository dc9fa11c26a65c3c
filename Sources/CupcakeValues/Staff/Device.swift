import JSON

/// A tablet or a phone on which staff can sign in.
public struct Device: Equatable, Sendable {
    /// Tells it from the others. This is no secret.
    public let id: String
    /// What the owner called it.
    public let name: String
    /// When it was enrolled.
    public let enrolledAt: Timestamp
    /// When somebody last signed in on it, or else when it was enrolled.
    public package(set) var usedAt: Timestamp
    /// Who is signed in on it.
    public package(set) var person: String?
    /// How many wrong PINs have been typed on it.
    public package(set) var wrongPINs = 0

    package init(id: String, name: String, enrolledAt: Timestamp) {
        self.id = id
        self.name = name
        self.enrolledAt = enrolledAt
        usedAt = enrolledAt
    }
}

extension Device {
    package init?(json: JSON) {
        guard let id = json["id"]?.string, let name = json["name"]?.string,
            let enrolledAt: Timestamp = json.read("enrolledAt")
        else { return nil }
        self.init(id: id, name: name, enrolledAt: enrolledAt)
        usedAt = json.read("usedAt") ?? enrolledAt
        person = json["person"]?.string
        wrongPINs = json["wrongPins"]?.int ?? 0
    }

    package func writeMembers(to writer: inout JSONWriter) {
        writer.member("id", id)
        writer.member("name", name)
        writer.member("enrolledAt", enrolledAt)
        writer.member("usedAt", usedAt)
        writer.member("person", person)
        writer.member("wrongPins", wrongPINs)
    }
}
