import JSON

/// A time on the shop's clocks, written `HH:MM`.
public struct TimeOfDay: Hashable, Comparable, Sendable, LosslessStringConvertible {
    /// Minutes since midnight. The end of the day, `24:00`, is 1,440.
    public let minutes: Int

    package init(minutes: Int) { self.minutes = minutes }

    /// Reads `09:30` or `9:30`.
    public init?(_ text: String) {
        var padded = text.utf8.count == 4 ? "0" + text : text
        guard padded.utf8.count == 5, let digits = padded.withUTF8(DigitPattern("##:##").digits), digits % 100 < 60,
            digits <= 2400
        else { return nil }
        minutes = digits / 100 * 60 + digits % 100
    }

    /// Such as `09:30`.
    public var description: String { DigitPattern("##:##").text(of: minutes / 60 * 100 + minutes % 60) }

    /// Whether the left one is earlier.
    public static func < (left: TimeOfDay, right: TimeOfDay) -> Bool { left.minutes < right.minutes }
}

extension TimeOfDay: JSONReadable {
    package static var expectation: String { "a time on the 24-hour clock, such as \"14:00\"" }

    package init?(json: JSON) { self.init(json.string ?? "") }
}
