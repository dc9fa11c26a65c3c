import CupcakeCore
import CupcakeProtocol
import SettingsFile

/// The days and slots in the settings' `shop`.
extension Schedule {
    private static let mostSlotRules = 200
    private static let longestRunOfDays = 366
    private static let mostDatesWithSlots = 1000

    mutating func read(_ fields: inout Fields, offering handovers: [Handover]) {
        dailyCapacity = fields.number("dailyCapacity", in: 1...1_000_000_000)
        leadDays = fields.number("leadDays", in: 0...365) ?? 0
        cutoff = fields.optional("cutoff")
        horizonDays = fields.number("horizonDays", in: 0...36500) ?? horizonDays
        if horizonDays < leadDays {
            fields.fault("horizonDays", .disagreement, "must be at least leadDays, or no customer could order")
        }
        pausedUntil = fields.optional("pausedUntil")
        (closedWeekdays, closedDates) = Self.days(&fields, "closedDays")
        if closedWeekdays.count == 7 { fields.fault("closedDays", .outOfRange, "must leave one weekday open") }
        let open = Self.days(&fields, "openDays")
        openDates = open.dates
        if !open.weekdays.isEmpty {
            fields.fault("openDays", .badFormat, "takes dates; to open on a weekday, take it out of closedDays")
        }
        _ = fields.list("slots", count: 0...Self.mostSlotRules) { readSlotRule(&$0, offering: handovers) }
        for (handover, week) in slotsByWeekday
        where week.indices.allSatisfy({ week[$0].isEmpty || closedWeekdays.contains($0) }) {
            fields.fault("slots", .disagreement, "has none for \(handover) on a weekday that the shop is open")
        }
    }

    /// Reads a list of weekdays, dates, and runs of dates such as `2030-08-05...2030-08-18`.
    private static func days(_ fields: inout Fields, _ key: StaticString) -> (weekdays: Set<Int>, dates: Set<Day>) {
        var (weekdays, dates): (Set<Int>, Set<Day>) = ([], [])
        for (index, text) in (fields.optional(key, as: [String].self) ?? []).enumerated() {
            let ends = text.replacing("…", with: "...").split(separator: "...", omittingEmptySubsequences: false)
                .map { Day($0.filter { !$0.isWhitespace }) }
            if let weekday = weekday(named: text) {
                weekdays.insert(weekday)
            } else if ends.count <= 2, let first = ends.first ?? nil, let last = ends.last ?? nil {
                guard first <= last, last < first + longestRunOfDays else {
                    let message = "must run forwards, for at most \(longestRunOfDays) days"
                    fields.fault("\(key)[\(index)]", .outOfRange, message)
                    continue
                }
                dates.formUnion((first.index...last.index).map(Day.init(index:)).filter(OrderBook.canHold))
            } else {
                let hint = Text.suggestion(for: text, among: Day.weekdayNames)
                fields.fault(
                    "\(key)[\(index)]", .badFormat,
                    "must be a weekday, \(Day.expectation), or two dates with ... between them\(hint)")
            }
        }
        return (weekdays, dates)
    }

    private mutating func readSlotRule(_ fields: inout Fields, offering handovers: [Handover]) {
        let named: Handover? = fields.optional("handover")
        if let named, !handovers.contains(named) {
            fields.fault("handover", .disagreement, "is not in shop.handovers; add it there")
        }
        var (weekdays, dates) = Self.days(&fields, "days")
        if fields.json["days"] == nil { weekdays = Set(0..<7) }
        if fields.json["days"]?.asksForNothing == true {
            fields.fault("days", .required, "must name a day; leave it out for every day")
        }
        if slotsByDate.values.reduce(dates.count, { max($0, $1.count + dates.count) }) > Self.mostDatesWithSlots {
            fields.fault("days", .outOfRange, "gives over \(Self.mostDatesWithSlots) dates hours of their own")
        }
        let slots = Self.slots(&fields)
        guard fields.faults.isEmpty else { return }
        for handover in named.map({ [$0] }) ?? handovers {
            var week = slotsByWeekday[handover] ?? Array(repeating: [], count: 7)
            for weekday in weekdays.sorted() {
                Self.add(slots, to: &week[weekday], for: handover, on: Day.weekdayNames[weekday], &fields)
            }
            slotsByWeekday[handover] = week
            for day in dates.sorted() {
                Self.add(
                    slots, to: &slotsByDate[handover, default: [:]][day, default: []], for: handover, on: "\(day)",
                    &fields)
            }
        }
    }

    private static func add(
        _ slots: [SlotRule], to day: inout [SlotRule], for handover: Handover, on name: String, _ fields: inout Fields
    ) {
        guard day.count + slots.count <= mostSlotsInDay else {
            return fields.fault(
                "minutes", .outOfRange, "gives a day more than \(mostSlotsInDay) slots; make them longer")
        }
        day = (day + slots).sorted { $0.from < $1.from }
        guard let twice = zip(day, day.dropFirst()).first(where: { $0.from == $1.from }) else { return }
        fields.fault("from", .disagreement, "another rule has a \(handover) slot at \(twice.0.from) on \(name)")
    }

    private static func slots(_ fields: inout Fields) -> [SlotRule] {
        let from: TimeOfDay? = fields.required("from")
        let until: TimeOfDay? = fields.required("until")
        let givenMinutes = fields.number("minutes", in: 1...1440)
        let mostOrders = fields.number("maxOrders", in: 1...1_000_000_000)
        guard let from, let until else { return [] }
        let minutes = givenMinutes ?? until.minutes - from.minutes
        guard minutes > 0, from.minutes + minutes <= until.minutes else {
            fields.fault("until", .outOfRange, "must be at least one slot later than from")
            return []
        }
        return stride(from: from.minutes, through: until.minutes - minutes, by: minutes).map {
            SlotRule(from: TimeOfDay(minutes: $0), until: TimeOfDay(minutes: $0 + minutes), mostOrders: mostOrders)
        }
    }

    /// A weekday's name, or three or more of its first letters.
    private static func weekday(named text: String) -> Int? {
        text.count < 3 ? nil : Day.weekdayNames.firstIndex { $0.lowercased().hasPrefix(text.lowercased()) }
    }
}
