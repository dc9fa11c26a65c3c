import CupcakeCore
import Posix

extension Timestamp {
    /// The day and the time in this machine's zone, such as `2030-01-31 09:30`.
    var localMinute: String {
        let local = Timestamp(secondsSince1970: secondsSince1970 + LocalTime.secondsEastOfUTC(at: secondsSince1970))
        return "\(local.utcDay) \(TimeOfDay(minutes: local.secondOfDay / 60))"
    }
}

extension OrderStatus {
    var label: Line {
        let styles: [OrderStatus: Line.Style] = [
            .accepted: .accent, .preparing: .caution, .ready: .good, .cancelled: .faint,
        ]
        return Line(rawValue, styles[self])
    }
}

/// Writes a length of time in its two largest units, such as "2 hours 5 minutes".
func duration(seconds: Int) -> String {
    let parts = [
        (seconds / 86400, "day"), (seconds / 3600 % 24, "hour"), (seconds / 60 % 60, "minute"),
        (seconds % 60, "second"),
    ]
    let largest = parts.drop { $0.0 == 0 }.prefix(2).filter { $0.0 != 0 }
    return largest.isEmpty ? "0 seconds" : largest.map { counted($0, $1) }.joined(separator: " ")
}
