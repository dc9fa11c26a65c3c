import CupcakeClient
import Posix

/// Writes moments as the shop's clocks showed them, whatever zone this machine is in.
struct ShopClock {
    /// A name such as `Europe/London`.
    let zone: String?

    /// Such as `2030-01-31 09:30`. If the shop's zone is not known here, the time is in UTC and says so.
    func minute(of moment: Timestamp) -> String {
        let offset = zone.flatMap { LocalTime.secondsEastOfUTC(at: moment.secondsSince1970, inZone: $0) }
        let local = Timestamp(secondsSince1970: moment.secondsSince1970 + (offset ?? 0))
        return "\(local.utcDay) \(TimeOfDay(minutes: local.secondOfDay / 60))" + (offset == nil ? " UTC" : "")
    }
}

extension Session {
    /// Asks for the shop's zone. A failure is ignored, so that a change is still reported if the daemon has since gone.
    func clock() async -> ShopClock { ShopClock(zone: wantsJSON ? nil : try? await client.send(.shop).timeZone) }
}
