/// The time as the core is told it: the wall clock, which may step, and the time elapsed, which does not.
package struct Moment: Sendable {
    package let timestamp: Timestamp
    /// The same instant as the shop's clocks show it.
    private let local: Timestamp
    package let elapsedMilliseconds: Int

    package init(secondsSince1970: Int, secondsEastOfUTC: Int = 0, elapsedMilliseconds: Int) {
        // A clock that is far off must not give days that the order book cannot hold.
        let seconds = min(max(secondsSince1970, 86400), (Schedule.lastDay.index - 4000) * 86400)
        timestamp = Timestamp(secondsSince1970: seconds)
        local = Timestamp(secondsSince1970: seconds + secondsEastOfUTC)
        self.elapsedMilliseconds = elapsedMilliseconds
    }

    /// The day in the shop's time zone.
    package var today: Day { local.utcDay }

    /// Another instant, at the same distance from UTC.
    func moved(to instant: Timestamp) -> Moment {
        Moment(
            secondsSince1970: instant.secondsSince1970,
            secondsEastOfUTC: local.secondsSince1970 - timestamp.secondsSince1970,
            elapsedMilliseconds: elapsedMilliseconds)
    }

    var startOfDay: Moment { moved(to: Timestamp(secondsSince1970: timestamp.secondsSince1970 - local.secondOfDay)) }

    var timeOfDay: TimeOfDay { TimeOfDay(minutes: local.secondOfDay / 60) }
}
