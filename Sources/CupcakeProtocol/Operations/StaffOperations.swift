import CupcakeValues
import JSON

package struct ListStaff: PlainOperation {
    package typealias Reply = StaffReply

    package static let name = OperationName.staffList
    package static let permission = Permission.manageStaff
    package static let workload = Workload.read

    package init() {}
}

package struct PutPerson: Operation {
    package typealias Reply = StaffReply

    package static let name = OperationName.staffPut
    package static let permission = Permission.manageStaff
    package static let workload = Workload.slowChange

    package let person: String
    package let role: StaffRole
    /// Nil leaves the person's PIN as it is.
    package let pin: String?

    package init(_ person: String, role: StaffRole, pin: String?) {
        self.person = person
        self.role = role
        self.pin = pin
    }

    package init?(_ reader: inout RequestReader) {
        let person = reader.fields.personName()
        let role: StaffRole? = reader.fields.required("role")
        let pin = reader.fields.newPIN("pin", required: false)
        guard let person, let role else { return nil }
        self.init(person, role: role, pin: pin)
    }

    package func writeArguments(to writer: inout JSONWriter) {
        writer.member("name", person)
        writer.member("role", role.rawValue)
        writer.member("pin", pin)
    }
}

package struct RemovePerson: Operation {
    package typealias Reply = StaffReply

    package static let name = OperationName.staffRemove
    package static let permission = Permission.manageStaff
    package static let workload = Workload.change

    package let person: String

    package init(_ person: String) { self.person = person }

    package init?(_ reader: inout RequestReader) {
        guard let person = reader.fields.personName() else { return nil }
        self.person = person
    }

    package func writeArguments(to writer: inout JSONWriter) { writer.member("name", person) }
}

/// Changes the PIN of the person whose session the request has. That ends all of their sessions.
package struct ChangePIN: Operation {
    package typealias Reply = Done

    package static let name = OperationName.staffChangePin
    package static let permission = Permission.actAsStaff
    package static let workload = Workload.slowChange

    package let pin: String
    package let newPIN: String

    package init?(_ reader: inout RequestReader) {
        let (pin, newPIN) = (reader.fields.pin("pin", required: true), reader.fields.newPIN("newPin", required: true))
        guard let pin, let newPIN else { return nil }
        self.pin = pin
        self.newPIN = newPIN
    }

    package func writeArguments(to writer: inout JSONWriter) {
        writer.member("pin", pin)
        writer.member("newPin", newPIN)
    }
}

package struct StaffReply: ReplyBody {
    package let staff: [Person]

    package init(_ staff: [Person]) { self.staff = staff }

    package init?(json: JSON) {
        guard let staff = json["staff"]?.all(Person.init(json:)) else { return nil }
        self.staff = staff
    }

    package func writeMembers(to writer: inout JSONWriter) {
        writer.objects("staff", staff) { $1.writeMembers(to: &$0) }
    }
}

/// A reply that says only `ok`.
package struct Done: ReplyBody {
    package init() {}

    package init?(json: JSON) {}

    package func writeMembers(to writer: inout JSONWriter) {}
}

extension Fields {
    mutating func personName() -> String? {
        guard let name = text("name", limit: 64, required: true) else { return nil }
        if Text.isName(name) { return name }
        fault("name", .badFormat, Text.nameRule)
        return nil
    }

    /// No fault repeats the PIN, since a message may be logged.
    mutating func pin(_ key: StaticString, required: Bool) -> String? {
        guard let given = raw(key) else {
            if required { fault("\(key)", .required, "is required: six digits in double quotes") }
            return nil
        }
        if let pin = given.string, pin.utf8.count == 6, pin.utf8.allSatisfy(\.isDigit) { return pin }
        fault("\(key)", .badFormat, "must be six digits in double quotes")
        return nil
    }

    /// Refuses the PINs that anybody would try first: runs, repeats, and shapes on a keypad.
    fileprivate mutating func newPIN(_ key: StaticString, required: Bool) -> String? {
        guard let pin = pin(key, required: required) else { return nil }
        let digits = pin.utf8.map(Int.init)
        let steps = Set(zip(digits, digits.dropFirst()).map { ($1 - $0 + 10) % 10 })
        let isRepeat = [2, 3].contains { Array(digits.dropFirst($0)) == Array(digits.dropLast($0)) }
        let isPairs = stride(from: 0, to: 6, by: 2).allSatisfy { digits[$0] == digits[$0 + 1] }
        let isPattern = isRepeat || isPairs || digits == digits.reversed() || Set(digits).count <= 2
        let shapes = [
            "159753", "159357", "147258", "258369", "147852", "741852", "789456", "456123", "102030", "123654",
        ]
        guard steps == [1] || steps == [9] || isPattern || shapes.contains(pin) else { return pin }
        fault("\(key)", .badFormat, "is too easy to guess; choose six digits with no run or repeat")
        return nil
    }
}
