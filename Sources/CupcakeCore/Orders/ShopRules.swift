/// What the shop will take on, beyond the menu. Every rule is off until the settings turn it on.
package struct ShopRules: Equatable, Sendable {
    /// 2099-12-31.
    package static let lastDay = Day(index: 47481)

    package var defaultCountry: String?
    package var dailyCapacity: Int?
    package var leadDays = 0
    /// From this minute of the day on, an order counts as tomorrow's.
    package var cutoffMinute: Int?
    /// Never all seven.
    package var closedWeekdays: Set<Int> = []
    package var closedDates: Set<Day> = []
    /// Postal-code prefixes, as `zoneForm` gives them.
    package var deliveryZones: [String] = []

    package init() {}

    package static func zoneForm(of code: String) -> String { code.uppercased().filter { !$0.isWhitespace } }

    func delivers(to zip: String) -> Bool {
        deliveryZones.isEmpty || deliveryZones.contains(where: Self.zoneForm(of: zip).hasPrefix)
    }

    func isClosed(on day: Day) -> Bool { closedWeekdays.contains(day.weekday) || closedDates.contains(day) }

    func earliestDay(at now: Moment) -> Day {
        var day = now.today + leadDays + (now.minuteOfDay >= cutoffMinute ?? .max ? 1 : 0)
        while isClosed(on: day) { day = day + 1 }
        return day
    }
}
