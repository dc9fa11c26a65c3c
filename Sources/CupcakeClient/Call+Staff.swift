import CupcakeProtocol
import CupcakeValues

/// A code with which one device can be enrolled.
public struct DeviceInvitation: Equatable, Sendable {
    /// What to type on the device. It works once.
    public let code: String
    /// When it stops working.
    public let expiresAt: Timestamp
}

/// Each of these is for an owner, and gives everybody who is then on the staff.
extension Call where Value == [Person] {
    /// Lists the staff.
    public static var staff: Call { Call(ListStaff(), value: \.staff) }

    /// Adds a person, or changes their role. A PIN is six digits, and nil leaves theirs as it is.
    public static func putPerson(_ name: String, role: StaffRole, pin: String? = nil) -> Call {
        Call(PutPerson(name, role: role, pin: pin), value: \.staff)
    }

    /// Removes a person, and signs them out everywhere.
    public static func removePerson(_ name: String) -> Call { Call(RemovePerson(name), value: \.staff) }
}

/// Each of these is for an owner, and gives every device that is then enrolled.
extension Call where Value == [Device] {
    /// Lists the devices on which staff can sign in.
    public static var devices: Call { Call(ListDevices(), value: \.devices) }

    /// Removes a device, and signs out whoever is on it.
    public static func removeDevice(id: String) -> Call { Call(RemoveDevice(id: id), value: \.devices) }
}

extension Call where Value == DeviceInvitation {
    /// Makes a code for enrolling a device under this name. For an owner.
    public static func inviteDevice(_ name: String) -> Call {
        Call<Answer<InviteDevice.Reply>>.relaying(InviteDevice.self) { $0.member("name", name) }.map { answer, _ in
            DeviceInvitation(code: answer.reply.code, expiresAt: answer.reply.expiresAt)
        }
    }
}
