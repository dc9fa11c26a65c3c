/// On which days and at what times the shop takes on orders, and how many. Every rule is off until the settings turn
/// it on.
package struct Schedule: Equatable, Sendable {
    /// One slot of a weekday.
    package struct SlotRule: Equatable, Sendable {
        package let from: TimeOfDay
        package let until: TimeOfDay
        package let mostOrders: Int?

        package init(from: TimeOfDay, until: TimeOfDay, mostOrders: Int?) {
            self.from = from
            self.until = until
            self.mostOrders = mostOrders
        }
    }

    /// 2099-12-31.
    package static let lastDay = Day(index: 47481)
    /// For one handover on one day.
    package static let mostSlotsInDay = 288

    /// The most cakes that can be due on one day.
    package var dailyCapacity: Int?
    /// These count open days.
    package var leadDays = 0
    /// How many days ahead a customer can book.
    package var horizonDays = 366
    /// Until then, customers cannot order.
    package var pausedUntil: Timestamp?
    /// From this time on, an order counts as tomorrow's.
    package var cutoff: TimeOfDay?
    /// Never all seven.
    package var closedWeekdays: Set<Int> = []
    package var closedDates: Set<Day> = []
    /// These are open, whatever else is said of them.
    package var openDates: Set<Day> = []
    /// For each handover that has slots, those of each weekday by their start. Some open weekday has one.
    package var slotsByWeekday: [Handover: [[SlotRule]]] = [:]
    /// The slots of single days, which take the place of their weekday's.
    package var slotsByDate: [Handover: [Day: [SlotRule]]] = [:]

    package init() {}

    var hasLimitedPlaces: Bool {
        let days = Array(slotsByWeekday.values.joined()) + slotsByDate.values.flatMap(\.values)
        return dailyCapacity != nil || days.joined().contains { $0.mostOrders != nil }
    }

    func isClosed(on day: Day) -> Bool {
        (closedWeekdays.contains(day.weekday) || closedDates.contains(day)) && !openDates.contains(day)
    }

    func slots(for handover: Handover, on day: Day) -> [SlotRule] {
        slotsByDate[handover]?[day] ?? slotsByWeekday[handover]?[weekdayOfHours(on: day)] ?? []
    }

    /// An extra day whose weekday has no hours at all keeps those of the last weekday before it that has some.
    private func weekdayOfHours(on day: Day) -> Int {
        guard openDates.contains(day), !slotsByDate.values.contains(where: { $0[day] != nil }) else {
            return day.weekday
        }
        let weekdays = (0..<7).map { (day + -$0).weekday }
        return weekdays.first { weekday in slotsByWeekday.values.contains { !$0[weekday].isEmpty } } ?? day.weekday
    }

    /// The first day that the cutoff and the notice allow. An order counts as the first open day's, and the lead days are
    /// the open days after that. `itemLeadDays` counts if it is more than the shop's.
    func firstDay(at now: Moment, itemLeadDays: Int = 0) -> Day {
        var day = now.today + (isPastCutoff(at: now) ? 1 : 0)
        var openDaysLeft = max(leadDays, itemLeadDays)
        while day <= Self.lastDay, isClosed(on: day) || openDaysLeft > 0 {
            if !isClosed(on: day) { openDaysLeft -= 1 }
            day = day + 1
        }
        return day
    }

    func lastDayForCustomers(at now: Moment) -> Day { min(now.today + horizonDays, Self.lastDay) }

    /// When the pause that is now in force ends.
    func endOfPause(at now: Moment) -> Timestamp? { pausedUntil.flatMap { $0 > now.timestamp ? $0 : nil } }

    func isPastCutoff(at now: Moment) -> Bool { cutoff.map { now.timeOfDay >= $0 } ?? false }
}
