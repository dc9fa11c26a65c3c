/// A moment to the second, written as RFC 3339 in UTC.
public struct Timestamp: Hashable, Comparable, Sendable, LosslessStringConvertible {
    public let secondsSince1970: Int

    package init(secondsSince1970: Int) { self.secondsSince1970 = secondsSince1970 }

    /// Reads `2030-01-31T09:30:00Z`. A fraction of a second is dropped, and an offset may stand for the `Z`.
    public init?(_ text: String) {
        var text = text.utf8.contains { $0 >= UInt8(ascii: "a") } ? text.uppercased() : text
        guard let seconds = text.withUTF8(Self.seconds) else { return nil }
        secondsSince1970 = seconds
    }

    private static func seconds(in text: UnsafeBufferPointer<UInt8>) -> Int? {
        guard let digits = numbers(in: text, shaped: "####-##-##T##:##:##") else { return nil }
        let (date, time) = digits.quotientAndRemainder(dividingBy: 1_000_000)
        let (hour, minute, second) = (time / 10000, time / 100 % 100, time % 100)
        guard let day = Day(year: date / 10000, month: date / 100 % 100, day: date % 100), hour < 24, minute < 60,
            second <= 60
        else { return nil }
        let seconds = day.index * 86400 + hour * 3600 + minute * 60 + second
        let zone = UnsafeBufferPointer(rebasing: text[19...].drop { $0 == UInt8(ascii: ".") || $0 &- 0x30 < 10 })
        if zone.elementsEqual("Z".utf8) { return seconds }
        guard zone.count == 6,
            let offset = numbers(in: zone, shaped: "+##:##") ?? numbers(in: zone, shaped: "-##:##").map(-)
        else { return nil }
        return seconds - offset / 100 * 3600 - offset % 100 * 60
    }

    package var utcDay: Day { Day(index: (secondsSince1970 - secondOfDay) / 86400) }

    package var secondOfDay: Int { (secondsSince1970 % 86400 + 86400) % 86400 }

    public var description: String { spelled() }

    public static func < (left: Timestamp, right: Timestamp) -> Bool { left.secondsSince1970 < right.secondsSince1970 }
}

extension Timestamp: Spellable {
    @inlinable package static var spelledLength: Int { 20 }

    @usableFromInline package func spell(into text: UnsafeMutablePointer<UInt8>) {
        utcDay.spell(into: text)
        text[10] = UInt8(ascii: "T")
        text.put(secondOfDay / 3600, at: 11, then: ":")
        text.put(secondOfDay / 60 % 60, at: 14, then: ":")
        text.put(secondOfDay % 60, at: 17, then: "Z")
    }
}

/// The time as the core is told it: the wall clock, which may step, and the time elapsed, which does not.
package struct Moment: Sendable {
    package let timestamp: Timestamp
    /// The same instant as the shop's clocks show it.
    private let local: Timestamp
    package let elapsedMilliseconds: Int

    package init(secondsSince1970: Int, secondsEastOfUTC: Int = 0, elapsedMilliseconds: Int) {
        // A clock gone wild must not give days that the order index cannot hold.
        let seconds = min(max(secondsSince1970, 86400), (ShopRules.lastDay.index - 4000) * 86400)
        timestamp = Timestamp(secondsSince1970: seconds)
        local = Timestamp(secondsSince1970: seconds + secondsEastOfUTC)
        self.elapsedMilliseconds = elapsedMilliseconds
    }

    package var today: Day { local.utcDay }

    var minuteOfDay: Int { local.secondOfDay / 60 }
}
