/// The room that an order takes up.
package struct Booking {
    let day: Day
    let handover: Handover
    let slot: TimeOfDay?
    let cakes: Int

    init(of terms: OrderTerms) {
        day = terms.dueDate
        handover = terms.handover
        slot = terms.slot
        cakes = terms.cakeCount
    }
}

/// The days and slots that are open to an order with one handover, at one moment.
package struct Openings {
    private let shop: Shop
    private let shopRules: ShopRules
    private let handover: Handover
    private let now: Moment
    /// The order that is being amended. The room that it takes up is free to it.
    private let own: Booking?
    /// Whether days and slots that have passed count too, for an order that is carried over from elsewhere.
    private let includesPast: Bool
    /// The item that needs more notice than the shop does, if the order has one.
    private let slowest: Listing?
    /// The first day that the lead time and the cutoff allow.
    private let firstDay: Day
    let hasSlots: Bool

    package init(
        in shop: Shop, for handover: Handover, at now: Moment, waitingFor slowest: Listing? = nil,
        without own: Booking? = nil, includesPast: Bool = false
    ) {
        self.shop = shop
        shopRules = shop.rules
        self.handover = handover
        self.now = now
        self.own = own
        self.includesPast = includesPast
        self.slowest = slowest?.leadDays ?? 0 > shop.rules.schedule.leadDays ? slowest : nil
        hasSlots = shopRules.schedule.slotsByWeekday[handover] != nil
        firstDay = shopRules.schedule.firstDay(at: now, itemLeadDays: slowest?.leadDays ?? 0)
    }

    private var schedule: Schedule { shopRules.schedule }

    /// The first day that the rules allow, whether or not it has room.
    package var earliestDay: Day {
        var day = firstDay
        while !isOpen(on: day), day <= Schedule.lastDay { day = day + 1 }
        return day
    }

    /// The slots that a new order could name in a period. On a day with no room for more cakes, none has a place, unless
    /// the shop also sells products.
    package func offeredSlots(since: Day, until: Day) -> [Slot] {
        let days = stride(from: max(since, earliestDay).index, through: min(until, Schedule.lastDay).index, by: 1).map(
            Day.init(index:))
        return days.filter(isOpen).flatMap { day in
            hasRoomForAnything(on: day)
                ? slots(on: day) : slots(on: day).map { Slot(day: day, from: $0.from, until: $0.until, free: 0) }
        }
    }

    /// Whether some new order could be due on the day.
    func takesOrders(on day: Day) -> Bool {
        day >= firstDay && isOpen(on: day) && hasRoomForAnything(on: day)
            && (!hasSlots || slots(on: day).contains(where: \.hasRoom))
    }

    /// The slot that now holds the time, if it has no room for another order.
    func fullSlot(holding time: TimeOfDay, on day: Day) -> Schedule.SlotRule? {
        allRules(on: day).holder(of: time).flatMap { slot($0, on: day).hasRoom ? nil : $0 }
    }

    // MARK: Checks

    /// Returns the order's due date: the one that it asked for, or else the earliest.
    func check(day asked: Day?, faults: inout Faults) -> Day {
        let due = asked ?? earliestDay
        if due > Schedule.lastDay || due.index < 0 {
            faults.add(
                OrderField.dueDate, due.index < 0 ? .tooEarly : .outOfRange,
                "must be from \(earliestDay) to \(Schedule.lastDay)")
            return earliestDay
        }
        if due < firstDay, !includesPast, due < now.today || !schedule.isClosed(on: due) {
            checkNotice(for: due, faults: &faults)
        } else if schedule.isClosed(on: due) {
            faults.addUnlessOverridden(
                OrderField.dueDate, .closed, "the shop is closed on \(due.inWords)" + advice(from: due))
        } else if !isOpen(on: due) {
            faults.addUnlessOverridden(OrderField.dueDate, .closed, noSlotsMessage(on: due))
        }
        return due
    }

    func checkNotice(for due: Day, faults: inout Faults) {
        guard due < firstDay else { return }
        faults.addUnlessOverridden(
            OrderField.dueDate, .tooEarly,
            "\(due.inWords) is too early, because \(reasonTooEarly(due))" + advice(from: due))
    }

    /// The rules that hold only for customers. The day is nil if an amendment leaves it as it was.
    func checkCustomerMayBook(_ day: Day?, faults: inout Faults) {
        if let end = schedule.endOfPause(at: now).map(now.moved) {
            faults.add(
                OrderField.dueDate, .closed,
                "the shop has paused orders; try again after \(end.timeOfDay) on \(end.today.inWords)")
        } else if let day, case let last = schedule.lastDayForCustomers(at: now), day > last {
            faults.add(OrderField.dueDate, .outOfRange, "is too far ahead; the shop takes orders up to \(last.inWords)")
        }
    }

    func checkRoom(for cakes: Int, on day: Day, quantityField: OrderField, faults: inout Faults) {
        guard let capacity = schedule.dailyCapacity, !hasRoom(for: cakes, on: day) else { return }
        if cakes > capacity {
            faults.addOrWarnOfOverfilling(
                quantityField, .overCapacity, "is more than the \(capacity) cakes that the shop bakes in a day"
            ) { "" }
        } else {
            faults.addOrWarnOfOverfilling(
                OrderField.dueDate, .full, "\(day.inWords) has no room for \(cakes) more cakes"
            ) {
                advice(from: day, cakes: cakes)
            }
        }
    }

    /// Returns the order's slot: the one that it asked for, or its `usual` one if the day has that, or else the first
    /// with room.
    func check(slot asked: TimeOfDay?, usual: TimeOfDay?, on day: Day, faults: inout Faults) -> TimeOfDay? {
        guard hasSlots || asked != nil, !faults.has(.dueDate), !faults.has(.slot) else { return nil }
        let rules = rules(on: day)
        // An order whose time is now inside a slot keeps its time while its day stays.
        if asked == nil, let usual, own?.day == day, own?.handover == handover, rules.holder(of: usual) != nil {
            return usual
        }
        guard let time = asked ?? rules.first(where: { $0.from == usual })?.from else {
            if let rule = rules.first(where: { slot($0, on: day).hasRoom }) { return rule.from }
            if rules.isEmpty {
                faults.addUnlessOverridden(OrderField.dueDate, .closed, noSlotsMessage(on: day))
            } else {
                faults.addOrWarnOfOverfilling(
                    OrderField.slot, .full, "every \(handover) slot on \(day.inWords) is full"
                ) {
                    slotAdvice(from: day, time: nil)
                }
            }
            return nil
        }
        if let rule = rules.first(where: { $0.from == time }) {
            if !slot(rule, on: day).hasRoom {
                faults.addOrWarnOfOverfilling(OrderField.slot, .full, "\(time) on \(day.inWords) is full") {
                    slotAdvice(from: day, time: time)
                }
            }
        } else if allRules(on: day).contains(where: { $0.from == time }) {
            faults.addUnlessOverridden(
                OrderField.slot, .tooEarly, "the slot at \(time) has already begun" + slotAdvice(from: day, time: time))
        } else {
            let starts =
                rules.isEmpty
                ? "the shop has none, so leave it out" : "they start at \(Text.list(rules.map(\.from.description)))"
            faults.addUnlessOverridden(
                OrderField.slot, .unknownValue, "no \(handover) slot starts at \(time) on \(day.inWords); \(starts)")
        }
        return time
    }

    // MARK: Facts

    private func isOpen(on day: Day) -> Bool {
        !schedule.isClosed(on: day) && (!hasSlots || !rules(on: day).isEmpty)
    }

    private func hasRoom(for cakes: Int, on day: Day) -> Bool {
        guard let capacity = schedule.dailyCapacity else { return true }
        return shop.orders.tallies.cakes(due: day) - (own?.day == day ? own?.cakes ?? 0 : 0) + cakes <= capacity
    }

    private func slots(on day: Day) -> [Slot] { rules(on: day).map { slot($0, on: day) } }

    private func hasRoomForAnything(on day: Day) -> Bool {
        hasRoom(for: shop.stock.menu.minQuantity, on: day)
            || shop.stock.menu.products.contains { !$0.listing.isRetired }
    }

    /// The day's slots, without those whose start the clocks skip.
    private func allRules(on day: Day) -> [Schedule.SlotRule] {
        let rules = schedule.slots(for: handover, on: day)
        guard !rules.isEmpty, let skipped = shop.skippedTimes(day) else { return rules }
        return rules.filter { !skipped.contains($0.from) }
    }

    /// Those of the day's slots that have not begun.
    private func rules(on day: Day) -> [Schedule.SlotRule] {
        includesPast || day != now.today ? allRules(on: day) : allRules(on: day).filter { $0.from > now.timeOfDay }
    }

    /// An order counts in the slot that now holds its time, whatever the slots were when it was placed.
    private func slot(_ rule: Schedule.SlotRule, on day: Day) -> Slot {
        guard let most = rule.mostOrders else { return Slot(day: day, from: rule.from, until: rule.until, free: nil) }
        var taken = 0
        for (time, count) in shop.orders.tallies.bookings(for: handover, on: day, during: rule.from..<rule.until)
        where time == rule.from || allRules(on: day).holder(of: time) == rule {
            taken += count - (own?.day == day && own?.slot == time && own?.handover == handover ? 1 : 0)
        }
        return Slot(day: day, from: rule.from, until: rule.until, free: max(most - taken, 0))
    }

    // MARK: Messages

    private func reasonTooEarly(_ day: Day) -> String {
        if day < now.today { return "that day has passed" }
        let leadDays = slowest?.leadDays ?? schedule.leadDays
        if let cutoff = schedule.cutoff, day >= schedule.firstDay(at: now.startOfDay, itemLeadDays: leadDays) {
            return "today's cutoff, \(cutoff), has passed"
        }
        let counting =
            schedule.closedWeekdays.isEmpty && schedule.closedDates.isEmpty ? "" : ", not counting closed days"
        return
            "\(slowest?.name ?? "the shop") needs \(leadDays == 1 ? "a day's" : "\(leadDays) days'") notice\(counting)"
    }

    private func noSlotsMessage(on day: Day) -> String {
        "the shop has no times for \(handover) on \(day.inWords)" + advice(from: day)
    }

    private func advice(from day: Day, cakes: Int = 1) -> String {
        nextDayWithRoom(from: day, cakes: cakes).map { "; the next day with room is \($0.inWords)" } ?? ""
    }

    private func slotAdvice(from day: Day, time: TimeOfDay?) -> String {
        if let time, let later = slots(on: day).first(where: { $0.hasRoom && $0.from > time }) {
            return "; the next slot with room is \(later.from)"
        }
        let earlier = slots(on: day).last(where: \.hasRoom).map { ", and \($0.from) that day has room too" } ?? ""
        let next = nextDayWithRoom(from: day + 1, cakes: 1).flatMap { slots(on: $0).first(where: \.hasRoom) }
        return next.map { "; the next slot with room is \($0.from) on \($0.day.inWords)\(earlier)" } ?? ""
    }

    private func nextDayWithRoom(from start: Day, cakes: Int) -> Day? {
        stride(from: max(start, earliestDay).index, through: Schedule.lastDay.index, by: 1).lazy.map(Day.init(index:))
            .first { day in
                isOpen(on: day) && hasRoom(for: cakes, on: day)
                    && (!hasSlots || slots(on: day).contains(where: \.hasRoom))
            }
    }
}

extension [Schedule.SlotRule] {
    /// Of overlapping slots, the one that starts last holds the time.
    fileprivate func holder(of time: TimeOfDay) -> Element? { last { $0.from <= time && time < $0.until } }
}
