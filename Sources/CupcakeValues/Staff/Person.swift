import JSON

/// What a member of staff may do. It is not an enum, so that a later daemon can add a role.
public struct StaffRole: RawRepresentable, Hashable, Sendable {
    /// The role as the protocol writes it.
    public let rawValue: String

    /// A role by its name in the protocol.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// Reads orders, bakes them, and marks things as sold out.
    public static let kitchen = StaffRole(rawValue: "kitchen")
    /// Also places, amends and cancels orders, and takes payments.
    public static let counter = StaffRole(rawValue: "counter")
    /// May do everything.
    public static let owner = StaffRole(rawValue: "owner")

    /// Every role that this version knows, from the one that may do least.
    public static let all = [kitchen, counter, owner]
}

extension StaffRole: JSONReadable {
    package static var expectation: String { "one of " + all.map(\.rawValue).joined(separator: ", ") }

    package init?(json: JSON) {
        guard let role = Self.all.first(where: { $0.rawValue == json.string }) else { return nil }
        self = role
    }
}

/// A member of staff.
public struct Person: Equatable, Sendable {
    /// The name that orders' histories show.
    public let name: String
    /// What they may do.
    public let role: StaffRole
    /// Whether they can sign in on a device.
    public let hasPIN: Bool

    package init(name: String, role: StaffRole, hasPIN: Bool) {
        self.name = name
        self.role = role
        self.hasPIN = hasPIN
    }
}

extension Person {
    package init?(json: JSON) {
        guard let name = json["name"]?.string, let role = json["role"]?.string else { return nil }
        self.init(name: name, role: StaffRole(rawValue: role), hasPIN: json["hasPin"]?.bool ?? false)
    }

    package func writeMembers(to writer: inout JSONWriter) {
        writer.member("name", name)
        writer.member("role", role.rawValue)
        writer.member("hasPin", hasPIN)
    }
}
