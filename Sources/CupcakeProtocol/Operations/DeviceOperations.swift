import CupcakeValues
import JSON

/// Makes a code with which one device can be enrolled.
package struct InviteDevice: Operation {
    package static let name = OperationName.devicesInvite
    package static let permission = Permission.manageStaff
    package static let workload = Workload.change

    package let deviceName: String

    package init?(_ reader: inout RequestReader) {
        guard let name = reader.fields.text("name", limit: 64, required: true) else { return nil }
        deviceName = name
    }

    package func writeArguments(to writer: inout JSONWriter) { writer.member("name", deviceName) }

    package struct Reply: ReplyBody {
        package let code: String
        package let expiresAt: Timestamp

        package init(code: String, expiresAt: Timestamp) {
            self.code = code
            self.expiresAt = expiresAt
        }

        package init?(json: JSON) {
            guard let code = json["code"]?.string, let time: Timestamp = json.read("expiresAt") else { return nil }
            self.init(code: code, expiresAt: time)
        }

        package func writeMembers(to writer: inout JSONWriter) {
            writer.member("code", code)
            writer.member("expiresAt", expiresAt)
        }
    }
}

/// Exchanges a code for the secret that the device is known by from then on.
package struct EnrolDevice: Operation {
    package typealias Reply = SecretReply

    package static let name = OperationName.devicesEnrol
    package static let permission = Permission.manageStaff
    package static let workload = Workload.change

    package let code: String

    package init(code: String) { self.code = code }

    package init?(_ reader: inout RequestReader) {
        guard let code = reader.fields.text("code", limit: 64, required: true) else { return nil }
        self.code = code
    }

    package func writeArguments(to writer: inout JSONWriter) { writer.member("code", code) }
}

/// What an enrolled device shows before anybody has signed in.
package struct GetDevice: Operation {
    package static let name = OperationName.devicesGet
    package static let permission = Permission.manageStaff
    package static let workload = Workload.read

    package let secret: String

    package init(secret: String) { self.secret = secret }

    package init?(_ reader: inout RequestReader) {
        guard let secret: String = reader.fields.required("deviceSecret") else { return nil }
        self.secret = secret
    }

    package func writeArguments(to writer: inout JSONWriter) { writer.member("deviceSecret", secret) }

    package struct Reply: ReplyBody {
        package let device: Device
        /// Those who have a PIN.
        package let people: StaffReply

        package init(device: Device, staff: [Person]) {
            self.device = device
            people = StaffReply(staff)
        }

        package init?(json: JSON) {
            guard let device = json["device"].flatMap(Device.init(json:)), let people = StaffReply(json: json) else {
                return nil
            }
            self.init(device: device, staff: people.staff)
        }

        package func writeMembers(to writer: inout JSONWriter) {
            writer.object("device", device.writeMembers)
            people.writeMembers(to: &writer)
        }
    }
}

package struct ListDevices: PlainOperation {
    package typealias Reply = DevicesReply

    package static let name = OperationName.devicesList
    package static let permission = Permission.manageStaff
    package static let workload = Workload.read

    package init() {}
}

package struct RemoveDevice: Operation {
    package typealias Reply = DevicesReply

    package static let name = OperationName.devicesRemove
    package static let permission = Permission.manageStaff
    package static let workload = Workload.change

    package let id: String

    package init(id: String) { self.id = id }

    package init?(_ reader: inout RequestReader) {
        guard let id: String = reader.fields.required("device") else { return nil }
        self.id = id
    }

    package func writeArguments(to writer: inout JSONWriter) { writer.member("device", id) }
}

package struct DevicesReply: ReplyBody {
    package let devices: [Device]

    package init(_ devices: [Device]) { self.devices = devices }

    package init?(json: JSON) {
        guard let devices = json["devices"]?.all(Device.init(json:)) else { return nil }
        self.devices = devices
    }

    package func writeMembers(to writer: inout JSONWriter) {
        writer.objects("devices", devices) { $1.writeMembers(to: &$0) }
    }
}

/// A secret that is told once. The daemon keeps only its hash.
package struct SecretReply: ReplyBody {
    package let secret: String

    package init(_ secret: String) { self.secret = secret }

    package init?(json: JSON) {
        guard let secret = json["secret"]?.string else { return nil }
        self.secret = secret
    }

    package func writeMembers(to writer: inout JSONWriter) { writer.member("secret", secret) }
}
