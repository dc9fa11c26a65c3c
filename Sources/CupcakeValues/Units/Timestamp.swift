import JSON

/// A moment to the second, written as RFC 3339 in UTC.
public struct Timestamp: Hashable, Comparable, Sendable, LosslessStringConvertible {
    /// Seconds since 1970-01-01T00:00:00Z.
    public let secondsSince1970: Int

    package init(secondsSince1970: Int) { self.secondsSince1970 = secondsSince1970 }

    /// Reads `2030-01-31T09:30:00Z`. A fraction of a second is dropped, and an offset may stand for the `Z`.
    public init?(_ text: String) {
        var text = text.utf8.contains { $0 >= UInt8(ascii: "a") } ? text.uppercased() : text
        guard let seconds = text.withUTF8(Self.seconds) else { return nil }
        secondsSince1970 = seconds
    }

    private static func seconds(in text: Bytes) -> Int? {
        let clock = DigitPattern("####-##-##T##:##:##")
        guard let digits = clock.digits(in: text), let day = Day(digits: digits / 1_000_000),
            let minutes = minutes(digits / 100 % 10000), digits % 100 <= 60
        else { return nil }
        var zone = text[clock.length...]
        if zone.first == UInt8(ascii: "."), zone.dropFirst().first?.isDigit == true {
            zone = zone.dropFirst().drop(while: \.isDigit)
        }
        guard let minutesEast = minutesEast(of: Bytes(rebasing: zone)) else { return nil }
        return day.index * 86400 + (minutes - minutesEast) * 60 + digits % 100
    }

    private static func minutesEast(of zone: Bytes) -> Int? {
        if zone.elementsEqual("Z".utf8) { return 0 }
        guard zone.count == 6 else { return nil }
        return DigitPattern("+##:##").digits(in: zone).flatMap(minutes)
            ?? DigitPattern("-##:##").digits(in: zone).flatMap(minutes).map(-)
    }

    /// The minutes in `HHMM`, if that is a time of day.
    private static func minutes(_ digits: Int) -> Int? {
        digits / 100 < 24 && digits % 100 < 60 ? digits / 100 * 60 + digits % 100 : nil
    }

    package var utcDay: Day { Day(index: (secondsSince1970 - secondOfDay) / 86400) }

    package var secondOfDay: Int { (secondsSince1970 % 86400 + 86400) % 86400 }

    static var pattern: DigitPattern { DigitPattern("####-##-##T##:##:##Z") }

    /// Such as 20300131093000.
    var digits: Int {
        utcDay.digits * 1_000_000 + secondOfDay / 3600 * 10000 + secondOfDay / 60 % 60 * 100 + secondOfDay % 60
    }

    /// Such as `2030-01-31T09:30:00Z`.
    public var description: String { Self.pattern.text(of: digits) }

    /// Whether the left one is earlier.
    public static func < (left: Timestamp, right: Timestamp) -> Bool { left.secondsSince1970 < right.secondsSince1970 }
}

extension Timestamp: JSONReadable {
    package static var expectation: String { "a time written as 2030-01-31T09:30:00Z" }

    package init?(json: JSON) { self.init(json.string ?? "") }
}
