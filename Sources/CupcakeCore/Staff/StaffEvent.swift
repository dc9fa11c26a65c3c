/// A change to the staff, their devices or their sessions. Each secret is stored only as its hash.
package enum StaffEvent: Sendable {
    case put(StaffMember)
    case removed(name: String)
    case invited(Invitation)
    /// `code` is the invitation that it uses up.
    case enrolled(Device, code: String?)
    case deviceRemoved(id: String)
    /// A PIN is about to be checked. It counts as wrong until it is found right, so that guesses sent together count too.
    case guessed(device: String, name: String, Guesses)
    case guessedRight(device: String, name: String)
    case signedIn(Session)
    case signedOut(id: String)
}

package struct StaffMember: Equatable, Sendable {
    package let name: String
    package let role: StaffRole
    package let pinHash: String?

    package init(name: String, role: StaffRole, pinHash: String?) {
        self.name = name
        self.role = role
        self.pinHash = pinHash
    }

    package var person: Person { Person(name: name, role: role, hasPIN: pinHash != nil) }
}

/// The right to enrol one device.
package struct Invitation: Sendable {
    package static let lifetimeSeconds = 600

    /// The hash of the code.
    package let id: String
    package let deviceName: String
    package let since: Timestamp

    package init(id: String, deviceName: String, since: Timestamp) {
        self.id = id
        self.deviceName = deviceName
        self.since = since
    }

    func isLive(at now: Timestamp) -> Bool { now.secondsSince1970 < since.secondsSince1970 + Self.lifetimeSeconds }
}

/// One sign-in.
package struct Session: Sendable {
    /// The hash of its secret.
    package let id: String
    /// Both are nil if it was opened with no PIN, by a caller who has an owner's rights.
    package let name: String?
    package let device: String?
    package let since: Timestamp

    package init(id: String, name: String?, device: String?, since: Timestamp) {
        self.id = id
        self.name = name
        self.device = device
        self.since = since
    }

    /// A person's lasts the longest working day.
    package var lifetimeSeconds: Int { name == nil ? 30 * 86400 : 16 * 3600 }

    func isLive(at now: Timestamp) -> Bool { now.secondsSince1970 < since.secondsSince1970 + lifetimeSeconds }
}

/// The wrong PINs in a row for one person on one device.
package struct Guesses: Sendable {
    private static let free = 5
    private static let pauseSeconds = (first: 30, longest: 3600)

    package let count: Int
    package let last: Timestamp

    package init(count: Int, last: Timestamp) {
        self.count = count
        self.last = last
    }

    /// How long the next guess must still wait. Each pause is twice as long as the one before.
    func secondsToWait(at now: Timestamp) -> Int {
        guard count >= Self.free else { return 0 }
        let pause = min(Self.pauseSeconds.first << min(count - Self.free, 20), Self.pauseSeconds.longest)
        // A clock that has been put back must not lock anybody out until it has caught up.
        return max(pause - abs(now.secondsSince1970 - last.secondsSince1970), 0)
    }
}
