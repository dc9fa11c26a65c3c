import Glibc

/// The wall clock, and this process's time zone.
package enum LocalTime {
    private static let machineZonePath = "/etc/localtime"

    package static var now: (secondsSince1970: Int, secondsEastOfUTC: Int) {
        let seconds = time(nil)
        return (seconds, secondsEastOfUTC(at: seconds))
    }

    package static func secondsEastOfUTC(at secondsSince1970: Int) -> Int {
        var seconds = secondsSince1970
        var local = tm()
        localtime_r(&seconds, &local)
        return local.tm_gmtoff
    }

    /// The offset in another zone, or nil if this machine does not know it. The C library can only be asked about the
    /// process's own zone, so that is changed for the moment and then put back as it was at the start.
    package static func secondsEastOfUTC(at secondsSince1970: Int, inZone name: String) -> Int? {
        guard isZoneName(name) else { return nil }
        return zoneChange.withLock { _ in
            useZone(named: name)
            defer { useZone(named: nil) }
            return secondsEastOfUTC(at: secondsSince1970)
        }
    }

    private static let zoneChange = Locked(())

    /// What `TZ` was when the process started.
    private static let startingVariable = environment("TZ")

    /// Call it before any thread is started, if `useZone` may be called later.
    ///
    /// Another thread may be reading the environment while `TZ` changes. glibc never frees a variable's value, but it may
    /// move the list of them when that grows. So the list is given its room for `TZ` now.
    package static func prepareToChangeZone() {
        guard startingVariable == nil else { return }
        setenv("TZ", "", 1)
        unsetenv("TZ")
    }

    /// Sets `TZ`, or with nil puts it back as it was at the start.
    package static func useZone(named name: String?) {
        let atStart = startingVariable
        if let zone = name ?? atStart { setenv("TZ", zone, 1) } else { unsetenv("TZ") }
        tzset()
    }

    /// Reads the machine's zone again if it has changed. With `TZ` set, this does nothing.
    package static func followMachineZone() { tzset() }

    /// `TZ`, or else the machine's zone, such as `Europe/London`.
    package static var zoneName: String {
        if let name = environment("TZ") { return isUsableAsVariable(name) ? name : "UTC" }
        var target = [CChar](repeating: 0, count: 256)
        let length = max(readlink(machineZonePath, &target, target.count), 0)
        let parts = String(decoding: target.prefix(length).map(UInt8.init(bitPattern:)), as: UTF8.self)
            .split(separator: "zoneinfo/")
        if parts.count == 2, getenv("TZ") == nil { return String(parts[1]) }
        var seconds = time(nil)
        var local = tm()
        localtime_r(&seconds, &local)
        return local.tm_zone.map { String(cString: $0) } ?? "UTC"
    }

    /// The zone's name for other machines, or nil if `TZ` is a rule or a file.
    package static var portableZoneName: String? {
        let name = String(zoneName.trimmingPrefix(":"))
        return isZoneName(name) ? name : nil
    }

    /// Whether this is a zone's name in the database, which browsers know too. Files such as `localtime` and
    /// `posix/Europe/London` are in the same folder, but only the C library can use them.
    package static func isZoneName(_ name: String) -> Bool {
        let parts = name.split(separator: "/", omittingEmptySubsequences: false)
        return parts.allSatisfy { $0.first?.isUppercase == true } && name != "Factory" && isZone(name)
    }

    /// Whether the C library has a file for this zone. It takes any other name for UTC, in silence.
    private static func isZone(_ name: String) -> Bool {
        guard name != "UTC" else { return true }
        guard !name.utf8.contains(0) else { return false }
        let path = Path.absolute(name, from: environment("TZDIR") ?? "/usr/share/zoneinfo")
        return FileStatus(of: path)?.kind == .regular && (try? File(path).read(4)) == Array("TZif".utf8)
    }

    /// Whether `TZ` can have this value: a zone, or a POSIX rule such as `CET-1CEST`.
    package static func isUsableAsVariable(_ value: String) -> Bool {
        let name = value.drop { $0 == ":" }
        let abbreviation = name.first == "<" ? name.prefix { $0 != ">" } + ">" : name.prefix(while: \.isLetter)
        let offset = name.dropFirst(abbreviation.count).drop { $0 == "+" || $0 == "-" }
        return isZone(String(name)) || abbreviation.count >= 3 && offset.first?.isNumber == true
    }
}
