import CupcakeValues
import JSON

/// The file of clients that may connect with CURVE. The daemon reads it, and `cupcake keys` edits it.
package struct ClientList: Equatable, Sendable {
    package struct Client: Equatable, Sendable {
        package let name: String
        package let role: Role
        /// In Z85.
        package let publicKey: String

        package init(name: String, role: Role, publicKey: String) {
            self.name = name
            self.role = role
            self.publicKey = publicKey
        }

        package func writeMembers(to writer: inout JSONWriter) {
            writer.member("name", name)
            writer.member("role", role.rawValue)
            writer.member("publicKey", publicKey)
        }
    }

    /// A name may have several keys, while one replaces another. A key has one name.
    package var clients: [Client] = []

    package init() {}

    /// `isKey` says whether text is a usable key.
    package init(json: JSON, isKey: (String) -> Bool) throws(Refusal) {
        guard json.kind == .array else { throw Refusal(.invalid, "the whole file must be a list of clients in [ ]") }
        var file = Fields(json)
        var keys: Set<String> = []
        let clients: [Client]? = file.objects(json, at: "clients") { fields in
            let (name, role) = (fields.name("name", required: true), fields.required("role", as: Role.self))
            let key: String? = fields.required("publicKey")
            fields.refuseUnknownKeys()
            if let key, !isKey(key) { fields.fault("publicKey", .badFormat, "must be a key's 40 characters of Z85") }
            if let key, !keys.insert(key).inserted { fields.fault("publicKey", .disagreement, "is listed twice") }
            guard let name, let role, let key else { return nil }
            return Client(name: name, role: role, publicKey: key)
        }
        guard let clients, file.faults.isEmpty else { throw Refusal(faults: file.faults) }
        self.clients = clients
    }

    /// The file's text, a client to a line.
    package var text: [UInt8] {
        let lines = clients.map { Array("\n  ".utf8) + JSONWriter.object($0.writeMembers) }
        return Array("[".utf8) + lines.joined(separator: ",".utf8) + "\n]\n".utf8
    }
}
