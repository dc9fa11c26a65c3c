import CupcakeValues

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
