/// A calendar day, written `YYYY-MM-DD`.
public struct Day: Hashable, Comparable, Sendable, LosslessStringConvertible {
    /// Days since 1970-01-01.
    package let index: Int

    package init(index: Int) { self.index = index }

    public init?(_ text: String) {
        var text = text
        guard let day = text.withUTF8(Day.init(utf8:)) else { return nil }
        self = day
    }

    package init?(utf8 text: UnsafeBufferPointer<UInt8>) {
        guard text.count == 10, let parts = numbers(in: text, shaped: "####-##-##") else { return nil }
        self.init(year: parts / 10000, month: parts / 100 % 100, day: parts % 100)
    }

    public init?(year: Int, month: Int, day: Int) {
        guard (1...9999).contains(year), (1...12).contains(month), (1...31).contains(day) else { return nil }
        // Counting from March puts the leap day last.
        let years = month > 2 ? year : year - 1
        let daysIntoYear = (153 * ((month + 9) % 12) + 2) / 5 + day - 1
        index = years * 365 + years / 4 - years / 100 + years / 400 + daysIntoYear - Self.daysBefore1970
        guard day <= 28 || parts.day == day else { return nil }
    }

    private static let daysBefore1970 = 719_468

    package var parts: (year: Int, month: Int, day: Int) {
        // Unsigned, since that makes the divisions cheap.
        let (era, dayOfEra) = UInt32(clamping: index + Self.daysBefore1970).quotientAndRemainder(dividingBy: 146_097)
        let years = (dayOfEra - dayOfEra / 1460 + dayOfEra / 36524 - dayOfEra / 146_096) / 365
        let daysIntoYear = dayOfEra - (365 * years + years / 4 - years / 100)
        let months = (5 * daysIntoYear + 2) / 153
        let day = daysIntoYear - (153 * months + 2) / 5 + 1
        return (Int(era * 400 + years + months / 10), Int((months + 2) % 12 + 1), Int(day))
    }

    package static let weekdayNames = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]

    /// 0 for Monday.
    package var weekday: Int { (index % 7 + 10) % 7 }

    public var description: String { spelled() }

    public static func < (left: Day, right: Day) -> Bool { left.index < right.index }

    package static func + (day: Day, days: Int) -> Day { Day(index: day.index + days) }
}

/// The digits of text that starts with this shape, in which `#` is a digit, as one number.
@inline(__always)
func numbers(in text: UnsafeBufferPointer<UInt8>, shaped shape: StaticString) -> Int? {
    guard text.count >= shape.utf8CodeUnitCount else { return nil }
    var value = 0
    for offset in 0..<shape.utf8CodeUnitCount {
        if shape.utf8Start[offset] == UInt8(ascii: "#") {
            guard text[offset] &- UInt8(ascii: "0") < 10 else { return nil }
            value = value * 10 + Int(text[offset] - UInt8(ascii: "0"))
        } else if shape.utf8Start[offset] != text[offset] {
            return nil
        }
    }
    return value
}

extension Day: Spellable {
    @inlinable package static var spelledLength: Int { 10 }

    @usableFromInline package func spell(into text: UnsafeMutablePointer<UInt8>) {
        let (year, month, day) = parts
        text.put(year / 100, at: 0)
        text.put(year, at: 2, then: "-")
        text.put(month, at: 5, then: "-")
        text.put(day, at: 8)
    }
}
