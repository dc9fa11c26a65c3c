import CupcakeValues
import JSON

/// A person's name, and the PIN that was typed for them.
package struct TypedPIN: Sendable {
    package let name: String
    package let pin: String

    package init?(_ fields: inout Fields) {
        let (name, pin) = (fields.personName(), fields.pin("pin", required: true))
        guard let name, let pin else { return nil }
        self.name = name
        self.pin = pin
    }

    fileprivate func writeMembers(to writer: inout JSONWriter) {
        writer.member("name", name)
        writer.member("pin", pin)
    }
}

/// Signs a person in on a device. With no arguments, the session is nobody's, and has the connection's own rights.
package struct OpenSession: Operation {
    package typealias Reply = SecretReply

    package static let name = OperationName.sessionsOpen
    package static let permission = Permission.manageStaff
    package static let workload = Workload.slowChange

    package let signIn: (deviceSecret: String, typed: TypedPIN)?

    package init(signIn: (deviceSecret: String, typed: TypedPIN)?) { self.signIn = signIn }

    package init?(_ reader: inout RequestReader) {
        // Any of these, even as null, asks for a person's session.
        let isPersonal = reader.fields.json.members.contains {
            ["deviceSecret", "name", "pin"].contains($0.key.string)
        }
        guard isPersonal else {
            self.init(signIn: nil)
            return
        }
        let (secret, typed) = (reader.fields.required("deviceSecret", as: String.self), TypedPIN(&reader.fields))
        guard let secret, let typed else { return nil }
        self.init(signIn: (secret, typed))
    }

    package func writeArguments(to writer: inout JSONWriter) {
        writer.member("deviceSecret", signIn?.deviceSecret)
        signIn?.typed.writeMembers(to: &writer)
    }
}

/// Asks whom the request is handled as, and what they may do.
package struct GetSession: PlainOperation {
    package static let name = OperationName.sessionsGet
    package static let permission = Permission.actAsStaff
    package static let workload = Workload.read

    package init() {}

    package struct Reply: ReplyBody {
        package let person: String?
        package let role: Role
        package let permissions: [String]

        package init(person: String?, role: Role, permissions: [String]) {
            self.person = person
            self.role = role
            self.permissions = permissions
        }

        package init?(json: JSON) {
            guard let role: Role = json.read("role") else { return nil }
            self.init(person: json["name"]?.string, role: role, permissions: json.read("permissions") ?? [])
        }

        package func writeMembers(to writer: inout JSONWriter) {
            writer.member("name", orNull: person)
            writer.member("role", role.rawValue)
            writer.member("permissions", permissions)
        }
    }
}

/// Ends the session that the request has.
package struct CloseSession: PlainOperation {
    package typealias Reply = Done

    package static let name = OperationName.sessionsClose
    package static let permission = Permission.actAsStaff
    package static let workload = Workload.change

    package init() {}
}

/// Exchanges an owner's PIN for the right to make one refund, discount or override in the request's session.
package struct Approve: Operation {
    package typealias Reply = SecretReply

    package static let name = OperationName.sessionsApprove
    package static let permission = Permission.changeOrders
    package static let workload = Workload.slowChange

    package let typed: TypedPIN

    package init?(_ reader: inout RequestReader) {
        guard let typed = TypedPIN(&reader.fields) else { return nil }
        self.typed = typed
    }

    package func writeArguments(to writer: inout JSONWriter) { typed.writeMembers(to: &writer) }
}
