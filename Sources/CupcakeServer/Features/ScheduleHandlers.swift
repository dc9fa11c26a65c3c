import CupcakeCore
import CupcakeProtocol

extension ListSlots: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        let openings = Openings(
            in: context.shop, for: handover ?? context.shop.rules.delivery.offeredHandovers[0], at: context.now)
        let first = max(since ?? context.now.today, openings.earliestDay)
        let last = min(
            try lastDay(from: first, asked: until),
            context.shop.lastDay(forStaff: context.caller.isStaff, at: context.now))
        return .reply(Reply(openings.offeredSlots(since: first, until: last)))
    }
}

extension ListDays: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        let isStaff = context.caller.isStaff
        let first = isStaff ? since ?? context.now.today : max(since ?? context.now.today, context.now.today)
        let last = min(try lastDay(from: first, asked: until), Schedule.lastDay)
        let days = stride(from: first.index, through: last.index, by: 1).map(Day.init(index:))
        return .reply(Reply(context.shop.summaries(of: days, forStaff: isStaff, at: context.now)))
    }
}

/// The last day of a list of slots or days.
private func lastDay(from first: Day, asked until: Day?) throws(Refusal) -> Day {
    let (usualDays, mostDays) = (14, 93)
    let last = until ?? first + (usualDays - 1)
    guard last < first + mostDays else {
        let message = "can be at most \(first + (mostDays - 1)); ask for \(mostDays) days at a time"
        throw Refusal(faults: [FieldFault("until", .outOfRange, message)])
    }
    return last
}
