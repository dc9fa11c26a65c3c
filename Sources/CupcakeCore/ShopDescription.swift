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
        info.hasLimitedPlaces = rules.schedule.hasLimitedPlaces
        info.earliestDay = info.handovers.map { Openings(in: self, for: $0, at: now).earliestDay }.min() ?? now.today
        info.closedDays =
            rules.schedule.closedWeekdays.sorted().map { Day.weekdayNames[$0] }
            + rules.schedule.closedDates.filter { $0 >= now.today }.sorted().map(\.description)
        return info
    }
}
