import CupcakeValues

/// The order of day, month and year in a date.
package enum DateOrder: String, CaseIterable, Sendable {
    case dmy, mdy, ymd
}

/// Reads a day as people and spreadsheets write it. Text that could mean two days is refused.
package struct DayParser {
    /// The words that count days from today.
    package static let offsets = ["yesterday": -1, "today": 0, "tomorrow": 1]
    package static let spellings = "a day as YYYY-MM-DD, today, tomorrow or a weekday such as friday"

    private static let months = [
        "january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november",
        "december",
    ]

    private var orders = DateOrder.allCases
    private var today: Day?

    /// With `today` it also reads a word such as `tomorrow`, and a weekday as the first such day from today on.
    package init(today: Day? = nil) { self.today = today }

    package init(order: DateOrder) { orders = [order] }

    /// A parser for the dates of one column. Where only one order fits them all, it is used for each.
    package init(column: Set<String>) {
        let dates = column.compactMap { DayParser().split($0)?.date }
        let fitting = orders.filter { order in dates.allSatisfy { !DayParser(order: order).readings(of: $0).isEmpty } }
        if !fitting.isEmpty { orders = fitting }
    }

    /// Reads a day that has no time.
    package func day(from text: String) -> Day? {
        let word = text.normalized.lowercased()
        if let today, let days = Self.offsets[word] ?? Self.weekday(word).map({ ($0 - today.weekday + 7) % 7 }) {
            return today + days
        }
        guard let (day, time) = try? dayAndTime(from: text), time == nil else { return nil }
        return day
    }

    /// Reads a date that a time may follow. Midnight is no time, since that is how programs write a plain date.
    package func dayAndTime(from text: String) throws(InputError) -> (day: Day, time: TimeOfDay?) {
        if let day = Day(text) { return (day, nil) }
        if text.count == 5, Int(text) != nil {
            throw InputError("\(text.inQuotes) is a spreadsheet's count of days; format the column as dates")
        }
        guard let (date, clock) = split(text) else {
            let order = orders.count == 1 ? " in the order \(orders[0])" : ""
            throw InputError("\(text.inQuotes) is not a date\(order); write it as YYYY-MM-DD")
        }
        let readings = readings(of: date)
        guard readings.allSatisfy({ $0.day == readings[0].day }) else {
            let choices = readings.map { "--date-order \($0.order) for \($0.day)" }.joined(separator: " or ")
            throw InputError("\(text.inQuotes) can be read in more than one way; add \(choices)")
        }
        if clock.isEmpty || clock.hasPrefix("00:00:00") { return (readings[0].day, nil) }
        guard Timestamp("\(readings[0].day)T\(clock)") == nil else {
            throw InputError("\(text.inQuotes) has a time zone; write the day and the time as the shop's clocks show")
        }
        guard let time = TimeOfDay(typed: clock) else {
            throw InputError("\(text.inQuotes) must end with its date, or with \(TimeOfDay.spellings)")
        }
        return (readings[0].day, time.minutes == 0 ? nil : time)
    }

    /// Splits the text after its date. Returns nil if it does not start with one.
    private func split(_ text: String) -> (date: String, clock: String)? {
        var text = text.normalized.lowercased()
        if text.dropFirst(10).first == "t", Day(String(text.prefix(10))) != nil {
            text = "\(text.prefix(10)) \(text.dropFirst(11))"
        }
        let words = text.split(separator: " ").filter { $0 != "at" }
        // The longest date is five words, as in "Friday 18th of January 2030".
        return (0...min(words.count, 5)).reversed().lazy
            .map { (words[..<$0].joined(separator: " "), words[$0...].joined(separator: " ")) }
            .first { !readings(of: $0.0).isEmpty }
    }

    private func readings(of date: String) -> [(order: DateOrder, day: Day)] {
        let all = Self.words(in: date)
        let weekdays = all.compactMap(Self.weekday)
        let words = all.filter { Self.weekday($0) == nil }
        guard words.count == 3 else { return [] }
        let orders: [DateOrder] =
            if words[0].count == 4, Int(words[0]) != nil {
                [.ymd]
            } else if words.contains(where: { Int($0) == nil }) {
                self.orders == [.ymd] && words[2].count < 4 ? [.ymd] : [.dmy, .mdy]
            } else {
                self.orders
            }
        return orders.compactMap { order in
            let (year, month, day) =
                switch order {
                case .dmy: (words[2], words[1], words[0])
                case .mdy: (words[2], words[0], words[1])
                case .ymd: (words[0], words[1], words[2])
                }
            let named = month.count < 3 ? nil : Self.months.firstIndex { $0.hasPrefix(month) }.map { $0 + 1 }
            guard year.count == 2 || year.count == 4, let number = Int(year), let month = named ?? Int(month),
                let day = Int(day),
                let date = Day(year: year.count == 2 ? 2000 + number : number, month: month, day: day),
                weekdays.allSatisfy({ $0 == date.weekday })
            else { return nil }
            return (order, date)
        }
    }

    /// Returns the date's numbers and names, without the ending of "31st".
    private static func words(in text: String) -> [Substring] {
        if text.count == 8, text.allSatisfy(\.isNumber) {
            return [text.prefix(4), text.dropFirst(4).prefix(2), text.suffix(2)]
        }
        return text.split { " ,./-–年月日".contains($0) }.filter { $0 != "of" }.map { word in
            word.first?.isNumber == true && ["st", "nd", "rd", "th"].contains(word.suffix(2)) ? word.dropLast(2) : word
        }
    }

    private static func weekday(_ word: some StringProtocol) -> Int? {
        word.count < 3 ? nil : Day.weekdayNames.firstIndex { $0.lowercased().hasPrefix(word) }
    }
}
