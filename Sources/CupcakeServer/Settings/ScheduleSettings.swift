import CupcakeCore
import CupcakeProtocol
import SettingsFile

/// The days and slots in the settings' `shop`.
extension Schedule {
    private static let mostSlotRules = 200

    mutating func read(_ fields: inout Fields, offering handovers: [Handover]) {
        dailyCapacity = fields.number("dailyCapacity", in: 1...1_000_000_000)
        leadDays = fields.number("leadDays", in: 0...365) ?? 0
        cutoff = fields.optional("cutoff")
        readClosedDays(&fields)
        _ = fields.list("slots", count: 0...Self.mostSlotRules) { readSlotRule(&$0, offering: handovers) }
        for (handover, week) in slotsByWeekday
        where week.indices.allSatisfy({ week[$0].isEmpty || closedWeekdays.contains($0) }) {
            fields.fault("slots", .disagreement, "those for \(handover) are all on days that the shop is closed")
        }
    }

    private mutating func readClosedDays(_ fields: inout Fields) {
        for (index, text) in (fields.optional("closedDays", as: [String].self) ?? []).enumerated() {
            if let day = Day(text) {
                closedDates.insert(day)
            } else if let weekday = Self.weekday(named: text) {
                closedWeekdays.insert(weekday)
            } else {
                let hint = Text.suggestion(for: text, among: Day.weekdayNames)
                fields.fault("closedDays[\(index)]", .badFormat, "must be a weekday or \(Day.expectation)\(hint)")
            }
        }
        if closedWeekdays.count == 7 { fields.fault("closedDays", .outOfRange, "must leave one weekday open") }
    }

    private mutating func readSlotRule(_ fields: inout Fields, offering handovers: [Handover]) {
        let named: Handover? = fields.optional("handover")
        if let named, !handovers.contains(named) {
            fields.fault("handover", .disagreement, "is not in shop.handovers; add it there")
        }
        let weekdays = Self.weekdays(&fields)
        let slots = Self.slots(&fields)
        guard fields.faults.isEmpty else { return }
        for handover in named.map({ [$0] }) ?? handovers {
            var week = slotsByWeekday[handover] ?? Array(repeating: [], count: 7)
            for weekday in weekdays {
                week[weekday] = (week[weekday] + slots).sorted { $0.from < $1.from }
                if let twice = zip(week[weekday], week[weekday].dropFirst()).first(where: { $0.from == $1.from }) {
                    fields.fault(
                        "from", .disagreement,
                        "another rule has a \(handover) slot at \(twice.0.from) on \(Day.weekdayNames[weekday])")
                } else if week[weekday].count > Self.mostSlotsInDay {
                    fields.fault(
                        "minutes", .outOfRange, "gives a day more than \(Self.mostSlotsInDay) slots; make them longer")
                }
            }
            slotsByWeekday[handover] = week
        }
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

    private static func weekdays(_ fields: inout Fields) -> [Int] {
        guard let names: [String] = fields.optional("days") else { return Array(0..<7) }
        if names.isEmpty { fields.fault("days", .required, "must name a weekday; leave it out for every day") }
        for (index, name) in names.enumerated() where weekday(named: name) == nil {
            fields.fault(
                "days[\(index)]", .badFormat, "must be a weekday\(Text.suggestion(for: name, among: Day.weekdayNames))")
        }
        return Set(names.compactMap(weekday(named:))).sorted()
    }

    /// A weekday's name, or three or more of its first letters.
    private static func weekday(named text: String) -> Int? {
        text.count < 3 ? nil : Day.weekdayNames.firstIndex { $0.lowercased().hasPrefix(text.lowercased()) }
    }
}
