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
    package var leadDays = 0
    /// From this time on, an order counts as tomorrow's.
    package var cutoff: TimeOfDay?
    /// Never all seven.
    package var closedWeekdays: Set<Int> = []
    package var closedDates: Set<Day> = []
    /// For each handover that has slots, those of each weekday by their start. Some open weekday has one.
    package var slotsByWeekday: [Handover: [[SlotRule]]] = [:]

    package init() {}

    var hasLimitedPlaces: Bool {
        dailyCapacity != nil || slotsByWeekday.values.joined().joined().contains { $0.mostOrders != nil }
    }

    func isClosed(on day: Day) -> Bool { closedWeekdays.contains(day.weekday) || closedDates.contains(day) }

    func slots(for handover: Handover, on day: Day) -> [SlotRule] { slotsByWeekday[handover]?[day.weekday] ?? [] }

    func isPastCutoff(at now: Moment) -> Bool { cutoff.map { now.timeOfDay >= $0 } ?? false }
}
