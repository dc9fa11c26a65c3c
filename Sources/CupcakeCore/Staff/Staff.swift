/// The people who work in the shop, the devices that they may sign in on, and who is signed in.
///
/// It is small, so an earlier copy is the undo.
package struct Staff: Sendable {
    package static let mostPeople = 200
    package static let mostDevices = 100
    /// One more of either ends the oldest.
    private static let most = (invitations: 20, sessionsWithoutPerson: 100)
    /// A device on which nobody has signed in for so long must be enrolled again.
    package static let deviceLifetimeSeconds = 90 * 86400

    /// In the order that they were added, as the others are.
    package private(set) var members: [StaffMember] = []
    private var invitations: [Invitation] = []
    private var enrolled: [Device] = []
    private var sessions: [Session] = []
    /// By device, and then by name.
    private var guesses: [String: [String: Guesses]] = [:]

    /// Names are compared whatever their case.
    package func member(named name: String) -> StaffMember? {
        members.first { $0.name == name } ?? members.first { $0.name.lowercased() == name.lowercased() }
    }

    package func session(_ id: String, at now: Timestamp) -> Session? {
        sessions.first { $0.id == id && $0.isLive(at: now) }
    }

    package func devices(at now: Timestamp) -> [Device] {
        enrolled.filter { $0.isLive(at: now) }.map { device in
            var shown = device
            shown.person = sessions.first { $0.device == device.id && $0.isLive(at: now) }?.name
            shown.wrongPINs += guesses[device.id]?.values.reduce(0) { $0 + $1.count } ?? 0
            return shown
        }
    }

    package func device(_ id: String, at now: Timestamp) throws(Refusal) -> Device {
        guard let device = enrolled.first(where: { $0.id == id && $0.isLive(at: now) }) else {
            throw Refusal(.forbidden, "this device is not enrolled; ask an owner for a code")
        }
        return device
    }

    // MARK: Decisions. Each gives an event, or nil if there is nothing to change, or throws a refusal.

    /// Without a new hash, the person keeps their PIN.
    package func put(_ name: String, role: StaffRole, pinHash: String?) throws(Refusal) -> StaffEvent? {
        let before = member(named: name)
        guard before != nil || members.count < Self.mostPeople else {
            throw Refusal(limitOn: "name", "the shop keeps at most \(Self.mostPeople) people; remove one first")
        }
        let after = StaffMember(name: before?.name ?? name, role: role, pinHash: pinHash ?? before?.pinHash)
        return after == before ? nil : .put(after)
    }

    package func remove(_ name: String) -> StaffEvent? { member(named: name).map { .removed(name: $0.name) } }

    package func enrol(_ id: String, withCode code: String, at now: Timestamp) throws(Refusal) -> StaffEvent {
        guard let invitation = invitations.first(where: { $0.id == code && $0.isLive(at: now) }) else {
            throw Refusal(.forbidden, "that code is wrong, used or out of date; ask an owner for a new one")
        }
        try checkRoomForDevice(at: now)
        return .enrolled(Device(id: id, name: invitation.deviceName, enrolledAt: now), code: code)
    }

    package func checkRoomForDevice(at now: Timestamp) throws(Refusal) {
        guard enrolled.count(where: { $0.isLive(at: now) }) >= Self.mostDevices else { return }
        throw Refusal(limitOn: "name", "the shop keeps at most \(Self.mostDevices) devices; remove one first")
    }

    package func removeDevice(_ id: String) -> StaffEvent? {
        enrolled.contains { $0.id == id } ? .deviceRemoved(id: id) : nil
    }

    /// Counts a guess at a person's PIN, and gives the hash to check it against. Only an enrolled device can guess, and its
    /// guesses hold up nobody on another device.
    package func guess(pinOf name: String, on device: String, at now: Timestamp) throws(Refusal)
        -> (event: StaffEvent, member: StaffMember, pinHash: String)
    {
        _ = try self.device(device, at: now)
        guard let member = member(named: name), let hash = member.pinHash else {
            throw Refusal(.forbidden, "nobody of that name has a PIN; ask an owner to set one")
        }
        let before = guesses[device]?[member.name]
        if let seconds = before?.secondsToWait(at: now), seconds > 0 {
            let wait = seconds > 90 ? "\((seconds + 59) / 60) minutes" : "\(seconds) s"
            let message = "there have been too many wrong PINs; wait \(wait), or use another device"
            throw Refusal(.forbidden, message, fields: [FieldFault("pin", .limitReached, message)])
        }
        let after = Guesses(count: (before?.count ?? 0) + 1, last: now)
        return (.guessed(device: device, name: member.name, after), member, hash)
    }

    /// A backup may hold devices and sessions that have been ended since, so a restore ends them all.
    package var endingEveryDeviceAndSession: [StaffEvent] {
        enrolled.map { .deviceRemoved(id: $0.id) } + sessions.filter { $0.device == nil }.map { .signedOut(id: $0.id) }
    }

    // MARK: Effects

    mutating func apply(_ event: StaffEvent) {
        switch event {
        case .put(let member):
            guard let index = members.firstIndex(where: { $0.name == member.name }) else {
                return members.append(member)
            }
            if exchange(&members[index], with: member).pinHash != member.pinHash { forgetSignIns(of: member.name) }
        case .removed(let name):
            members.removeAll { $0.name == name }
            forgetSignIns(of: name)
        case .invited(let invitation):
            invitations = invitations.suffix(Self.most.invitations - 1) + [invitation]
        case .enrolled(let device, let code):
            invitations.removeAll { $0.id == code }
            for unused in enrolled where !unused.isLive(at: device.enrolledAt) { forget(device: unused.id) }
            enrolled.append(device)
        case .deviceRemoved(let id):
            forget(device: id)
        case .guessed(let device, let name, let count):
            guesses[device, default: [:]][name] = count
        case .guessedRight(let device, let name):
            // The device keeps count of the wrong ones, or an owner would wipe them out by signing in to look.
            guard let count = guesses[device]?.removeValue(forKey: name)?.count,
                let index = enrolled.firstIndex(where: { $0.id == device })
            else { return }
            enrolled[index].wrongPINs += count - 1
        case .signedIn(let session):
            open(session)
        case .signedOut(let id):
            sessions.removeAll { $0.id == id }
        }
    }

    /// A device has one session at a time.
    private mutating func open(_ session: Session) {
        let rivals = sessions.filter { $0.device == session.device }
        let ended = session.device == nil ? rivals.dropLast(Self.most.sessionsWithoutPerson - 1) : rivals[...]
        sessions.removeAll { old in ended.contains { $0.id == old.id } }
        sessions.append(session)
        guard let index = enrolled.firstIndex(where: { $0.id == session.device }) else { return }
        enrolled[index].usedAt = session.since
    }

    private mutating func forgetSignIns(of name: String) {
        sessions.removeAll { $0.name == name }
        for device in guesses.keys { guesses[device]?[name] = nil }
    }

    private mutating func forget(device id: String) {
        enrolled.removeAll { $0.id == id }
        sessions.removeAll { $0.device == id }
        guesses[id] = nil
    }
}

extension Device {
    fileprivate func isLive(at now: Timestamp) -> Bool {
        now.secondsSince1970 < usedAt.secondsSince1970 + Staff.deviceLifetimeSeconds
    }
}

extension Staff: RebuiltFromEvents {
    var events: [Event] {
        let counts = guesses.flatMap { device, byName in byName.map { StaffEvent.guessed(device: device, name: $0, $1) }
        }
        let lasting = members.map(StaffEvent.put) + enrolled.map { .enrolled($0, code: nil) }
        return (lasting + invitations.map(StaffEvent.invited) + sessions.map(StaffEvent.signedIn) + counts)
            .map(Event.staff)
    }
}
