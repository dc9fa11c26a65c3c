import CupcakeCore
import Posix

/// The times that the present zone's clocks skip as they go forward. Each day is looked up once.
final class ClockGaps {
    private var known = RecentMap<Day, Range<TimeOfDay>?>(generationSize: 1000)

    func skippedTimes(on day: Day) -> Range<TimeOfDay>? {
        if let gap = known[day] { return gap }
        let gap = Self.gap(on: day)
        known[day] = .some(gap)
        return gap
    }

    private static func gap(on day: Day) -> Range<TimeOfDay>? {
        let midnight = day.index * 86400
        // No zone is a whole day from UTC, so these two instants lie on either side of the day.
        var (before, after) = (midnight - 86400, midnight + 2 * 86400)
        let (old, new) = (LocalTime.secondsEastOfUTC(at: before), LocalTime.secondsEastOfUTC(at: after))
        guard new > old else { return nil }
        while after - before > 1 {
            let middle = (before + after) / 2
            if LocalTime.secondsEastOfUTC(at: middle) == old { before = middle } else { after = middle }
        }
        let (start, end) = (max(after + old - midnight, 0) / 60, min(after + new - midnight, 86400) / 60)
        return start < end ? TimeOfDay(minutes: start)..<TimeOfDay(minutes: end) : nil
    }
}
