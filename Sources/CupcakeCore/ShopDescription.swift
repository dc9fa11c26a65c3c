extension Shop {
    /// What customers are told of the shop now.
    package func description(at now: Moment) -> ShopInfo {
        var info = presentation
        info.timeZone = timeZone
        info.requiredContact = rules.requiredContact.map(\.description)
        info.handovers = rules.delivery.offeredHandovers
        info.slotHandovers = info.handovers.filter { rules.schedule.slotsByWeekday[$0] != nil }
        info.defaultCountry = rules.delivery.defaultCountry
        info.deliveryFeeCents = rules.delivery.feeCents
        info.taxIncluded = rules.tax.isIncluded
        info.taxClasses = rules.tax.classes.keys.sorted()
        info.hasLimitedPlaces = rules.schedule.hasLimitedPlaces || stock.menu.listings.contains { $0.dailyLimit != nil }
        info.logo = info.logo.flatMap { images.has($0) ? $0 : nil }
        if let terms = cards.service.terms, terms.leastCents[stock.menu.currency] != nil {
            (info.cards, info.prepay) = (terms.isLive ? "live" : "test", rules.prepay)
        }
        info.dailyCapacity = rules.schedule.dailyCapacity
        info.pausedUntil = rules.schedule.endOfPause(at: now)
        info.latestDay = rules.schedule.lastDayForCustomers(at: now)
        info.openDays = rules.schedule.openDates.filter { $0 >= now.today }.sorted().map(\.description)
        info.earliestDay = info.handovers.map { Openings(in: self, for: $0, at: now).earliestDay }.min() ?? now.today
        info.closedDays =
            rules.schedule.closedWeekdays.sorted().map { Day.weekdayNames[$0] }
            + rules.schedule.closedDates.subtracting(rules.schedule.openDates).filter { $0 >= now.today }.sorted().map(
                \.description)
        return info
    }

    /// The menu as callers are shown it now.
    package func currentMenu(at now: Moment) -> Menu {
        var menu = stock.menu
        let soldOutDays = stock.soldOutDays(from: now.today)
        var firstDays: [Int: Day] = [:]
        menu.editListings { listing in
            listing.isSoldOut = stock.isSoldOut(listing)
            listing.soldOutDays = soldOutDays[listing.name] ?? []
            listing.photo = listing.photo.flatMap { images.has($0) ? $0 : nil }
            guard listing.leadDays > 0 else { return }
            listing.earliestDay =
                firstDays[listing.leadDays] ?? rules.schedule.firstDay(at: now, itemLeadDays: listing.leadDays)
            firstDays[listing.leadDays] = listing.earliestDay
        }
        return menu
    }

    /// The last day that staff, or else a customer, can order for now.
    package func lastDay(forStaff: Bool, at now: Moment) -> Day {
        forStaff ? Schedule.lastDay : rules.schedule.lastDayForCustomers(at: now)
    }

    /// A pause does not show in these, so that a customer can see what there will be.
    package func summaries(of days: [Day], forStaff: Bool, at now: Moment) -> [DaySummary] {
        let openings = rules.delivery.offeredHandovers.map { ($0, Openings(in: self, for: $0, at: now)) }
        let listings = stock.mayRefuseAny ? stock.menu.listings.filter { !$0.isRetired } : []
        return days.map { day in
            var summary = DaySummary(day: day)
            let cakes = orders.tallies.cakes(due: day)
            summary.isOpen = !rules.schedule.isClosed(on: day)
            if day <= lastDay(forStaff: forStaff, at: now) {
                summary.handovers = openings.filter { $1.takesOrders(on: day) }.map(\.0)
            }
            summary.cakesLeft = rules.schedule.dailyCapacity.map { max($0 - cakes, 0) }
            for listing in listings {
                let isSoldOut = stock.isSoldOut(listing) || stock.isSoldOut(listing, on: day)
                summary.left[listing.name] =
                    isSoldOut ? 0 : listing.dailyLimit.map { max($0 - orders.quantity(of: listing, due: day), 0) }
            }
            if forStaff { (summary.orders, summary.cakes) = (orders.tallies.orders(due: day), cakes) }
            return summary
        }
    }
}
