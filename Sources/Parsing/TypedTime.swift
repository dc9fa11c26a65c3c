import CupcakeValues

extension TimeOfDay {
    package static let spellings = "a time such as 10:30, 14:00 or 2pm"

    /// Reads `14:30`, `14.30`, `14:30:00`, `14` or `2:30 p.m.`. Of a span such as `2:30-3pm` it reads the start.
    package init?(typed text: String) {
        let compact = text.normalized.lowercased().replacing(" ", with: "").replacing(".m.", with: "m")
        let times = compact.replacing("to", with: "-").split(omittingEmptySubsequences: false) { "-–".contains($0) }
        guard times.count <= 2, let end = Self.minutes(in: times[times.count - 1]) else { return nil }
        var start = Self.minutes(in: times[0])
        if times.count == 2, times[1].hasSuffix("pm"), !times[0].hasSuffix("m") {
            start = ["pm", "am", ""].compactMap { Self.minutes(in: times[0] + $0) }.first { $0 < end }
        }
        guard let start, times.count == 1 || start < end else { return nil }
        self.init(minutes: start)
    }

    private static func minutes(in text: Substring) -> Int? {
        let isTwelveHour = text.hasSuffix("am") || text.hasSuffix("pm")
        let parts = text.dropLast(isTwelveHour ? 2 : 0).split(omittingEmptySubsequences: false) { ":.".contains($0) }
        guard let time = TimeOfDay("\(parts[0]):\(parts.dropFirst().first ?? "00")"),
            parts.dropFirst(2).allSatisfy({ $0 == "00" || $0 == "000" })
        else { return nil }
        guard isTwelveHour else { return time.minutes }
        guard (1...12).contains(time.minutes / 60) else { return nil }
        return time.minutes % (12 * 60) + (text.hasSuffix("pm") ? 12 * 60 : 0)
    }
}
