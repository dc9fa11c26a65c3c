import Arguments
import CupcakeClient
import Parsing

extension Option {
    /// An option for `Session.day`.
    static func day(_ name: String, help: String) -> Option {
        Option(name, value: "DAY", help: help, completion: .words(DayParser.offsets.keys.sorted()))
    }

    /// The option `--due`, for `Session.dueDay`.
    static func due(help: String) -> Option {
        let words = DayParser.offsets.keys.sorted() + Day.weekdayNames.map { $0.lowercased() }
        return Option("due", value: "DAY", help: help, completion: .words(words))
    }
}

/// Words such as `today` are counted from the daemon's date.
extension Session {
    /// Returns the day that an option gives. It takes no weekday, which could mean the last or the next.
    func day(_ option: Option) async throws -> Day? {
        let isRelative = given.value(option).map { DayParser.offsets[$0.lowercased()] != nil } == true
        let parser = DayParser(today: isRelative ? try await fetch(.hello).today : nil)
        return try given.value(option, expected: "a day as YYYY-MM-DD, today, tomorrow or yesterday", parser.day)
    }

    /// Returns the day that an option gives, where a weekday means the coming one.
    func dueDay(_ option: Option) async throws -> Day? {
        let isRelative = given.value(option)?.allSatisfy(\.isLetter) == true
        let parser = DayParser(today: isRelative ? try await fetch(.hello).today : nil)
        return try given.value(option, expected: DayParser.spellings, parser.day)
    }
}
