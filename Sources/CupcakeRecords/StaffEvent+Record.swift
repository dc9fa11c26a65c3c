import CupcakeCore
import JSON

extension StaffEvent {
    enum Name: String {
        case person, personRemoved, invited, enrolled, deviceRemoved, guessed, guessedRight, signedIn, signedOut
    }

    init?(record: JSON, named name: Name) {
        let (person, device, session) = (record["name"]?.string, record["device"]?.string, record["session"]?.string)
        let since: Timestamp? = record.read("since")
        switch name {
        case .person:
            guard let person, let role: StaffRole = record.read("role") else { return nil }
            self = .put(StaffMember(name: person, role: role, pinHash: record["pinHash"]?.string))
        case .personRemoved:
            guard let person else { return nil }
            self = .removed(name: person)
        case .invited:
            guard let code = record["code"]?.string, let name = record["deviceName"]?.string, let since else {
                return nil
            }
            self = .invited(Invitation(id: code, deviceName: name, since: since))
        case .enrolled:
            guard let device, let name = record["deviceName"]?.string, let since else { return nil }
            var enrolled = Device(id: device, name: name, enrolledAt: since)
            enrolled.usedAt = record.read("usedAt") ?? since
            enrolled.wrongPINs = record.cents("wrongPins") ?? 0
            self = .enrolled(enrolled, code: record["code"]?.string)
        case .deviceRemoved:
            guard let device else { return nil }
            self = .deviceRemoved(id: device)
        case .guessed:
            guard let device, let person, let count = record.cents("count"), let since else { return nil }
            self = .guessed(device: device, name: person, Guesses(count: count, last: since))
        case .guessedRight:
            guard let device, let person else { return nil }
            self = .guessedRight(device: device, name: person)
        case .signedIn:
            guard let session, let since else { return nil }
            self = .signedIn(Session(id: session, name: person, device: device, since: since))
        case .signedOut:
            guard let session else { return nil }
            self = .signedOut(id: session)
        }
    }

    func writeRecord(to writer: inout JSONWriter) {
        switch self {
        case .put(let member):
            writer.event(Name.person)
            writer.member("name", member.name)
            writer.member("role", member.role.rawValue)
            writer.member("pinHash", member.pinHash)
        case .removed(let name):
            writer.event(Name.personRemoved)
            writer.member("name", name)
        case .invited(let invitation):
            writer.event(Name.invited)
            writer.member("code", invitation.id)
            writer.member("deviceName", invitation.deviceName)
            writer.member("since", invitation.since)
        case .enrolled(let device, let code):
            writer.event(Name.enrolled)
            writer.member("device", device.id)
            writer.member("deviceName", device.name)
            writer.member("code", code)
            writer.member("since", device.enrolledAt)
            if device.usedAt != device.enrolledAt { writer.member("usedAt", device.usedAt) }
            writer.member("wrongPins", unlessZero: device.wrongPINs)
        case .deviceRemoved(let id):
            writer.event(Name.deviceRemoved)
            writer.member("device", id)
        case .guessed(let device, let name, let guesses):
            writer.event(Name.guessed)
            writer.member("device", device)
            writer.member("name", name)
            writer.member("count", guesses.count)
            writer.member("since", guesses.last)
        case .guessedRight(let device, let name):
            writer.event(Name.guessedRight)
            writer.member("device", device)
            writer.member("name", name)
        case .signedIn(let session):
            writer.event(Name.signedIn)
            writer.member("session", session.id)
            writer.member("name", session.name)
            writer.member("device", session.device)
            writer.member("since", session.since)
        case .signedOut(let id):
            writer.event(Name.signedOut)
            writer.member("session", id)
        }
    }
}
