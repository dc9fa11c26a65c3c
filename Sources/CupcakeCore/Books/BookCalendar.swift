import Archive

/// What a record says of the day that it is entered on.
package enum EntryDate: Equatable, Sendable {
    case day(Day)
    /// Format 2 has the time of an amendment or a change of status, but not the shop's day.
    case instant(Timestamp)
    /// Format 1 has neither.
    case unknown
}

/// Chooses the day of each entry from stored facts, so that no clock and no time zone can reopen a day that has ended.
struct BookCalendar {
    /// Days that lie this far beyond both the clock and the days before them came from a clock set to the wrong year.
    private static let longestGap = 300

    /// By `Day.index`, how many records name each day.
    private var days = SortedTable<Int, Int>()
    /// The shop's distance from UTC, as far as its orders have shown it.
    private var secondsEastOfUTC = 0

    var isEmpty: Bool { days.rows.isEmpty }

    func has(_ day: Day) -> Bool { days[day.index] != nil }

    /// The day for a new entry: today, unless the books have got further than the clock.
    func entryDay(today: Day) -> Day {
        guard let first = days.rows.first?.key, let last = days.rows.last?.key, today.index < last else { return today }
        guard today.index >= first - Self.longestGap else { return Day(index: last) }
        var latest = today.index
        for (day, _) in days.rows(from: today.index, through: last) where day - latest <= Self.longestGap {
            latest = day
        }
        return Day(index: latest)
    }

    func day(of date: EntryDate, placedOn placed: Day) -> Day {
        switch date {
        case .day(let day):
            return day
        case .instant(let instant):
            let day = Timestamp(secondsSince1970: instant.secondsSince1970 + secondsEastOfUTC).utcDay
            return min(max(day, placed), Schedule.lastDay)
        case .unknown:
            return placed
        }
    }

    mutating func count(_ day: Day, sign: Int) {
        let count = days.update(day.index, startingFrom: 0) { count in
            count += sign
            return count
        }
        if count == 0 { days.remove(day.index) }
    }

    /// Moves the distance from UTC as little as it takes for an order's time to fall on the day that its record gives.
    mutating func align(_ instant: Timestamp, with day: Day) {
        let least = day.index * 86400 - instant.secondsSince1970
        secondsEastOfUTC = min(max(secondsEastOfUTC, least), least + 86399)
    }
}

extension BookCalendar: Archivable {
    init(from archive: inout ArchiveReader) throws(UnusableArchive) {
        days = try archive.read()
        secondsEastOfUTC = try archive.read()
    }

    func write(to archive: inout ArchiveWriter) { archive.write(days, secondsEastOfUTC) }
}

extension Shop {
    /// The day that a change made now is entered on.
    package func entryDay(at now: Moment) -> Day { orders.books.calendar.entryDay(today: now.today) }

    /// What must be stored before a day is reported as ended. Nil if a record shows already that today has begun.
    package func beginDay(at now: Moment) -> OrderEvent? {
        let day = entryDay(at: now)
        return orders.books.calendar.isEmpty || orders.books.calendar.has(day) ? nil : .dayBegan(day)
    }
}
