import JSON

/// A calendar day, written `YYYY-MM-DD`.
public struct Day: Hashable, Comparable, Sendable, LosslessStringConvertible {
    static var pattern: DigitPattern { DigitPattern("####-##-##") }

    /// Days since 1970-01-01.
    package let index: Int

    package init(index: Int) { self.index = index }

    /// Reads `YYYY-MM-DD`.
    public init?(_ text: String) {
        var text = text
        guard text.utf8.count == Self.pattern.length, let digits = text.withUTF8(Self.pattern.digits) else {
            return nil
        }
        self.init(digits: digits)
    }

    init?(digits: Int) { self.init(year: digits / 10000, month: digits / 100 % 100, day: digits % 100) }

    /// Nil if the Gregorian calendar has no such day between the years 1 and 9999.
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
        // An era is 400 years, after which the calendar repeats.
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

    private static let monthNames = [
        "January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November",
        "December",
    ]

    /// Such as `31 January`.
    package var dayAndMonth: String { "\(parts.day) \(Self.monthNames[parts.month - 1])" }

    /// For a message, such as `Thursday 31 January (2030-01-31)`. The date in brackets is what a caller can send.
    package var inWords: String { "\(Self.weekdayNames[weekday]) \(dayAndMonth) (\(self))" }

    /// Such as 20300131.
    var digits: Int {
        let (year, month, day) = parts
        return year * 10000 + month * 100 + day
    }

    /// Such as `2030-01-31`.
    public var description: String { Self.pattern.text(of: digits) }

    /// Whether the left one is earlier.
    public static func < (left: Day, right: Day) -> Bool { left.index < right.index }

    package static func + (day: Day, days: Int) -> Day { Day(index: day.index + days) }
}

extension Day: JSONReadable {
    package static var expectation: String { "a date written YYYY-MM-DD" }

    package init?(json: JSON) { self.init(json.string ?? "") }
}
