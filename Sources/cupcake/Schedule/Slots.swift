import Arguments
import CupcakeClient

private let handoverOptions = HandoverOptions { "The slots for \($0)" }
private let dueOption = Option.due(help: "Only this day")
private let sinceOption = Option.day("since", help: "The first day")
private let untilOption = Option.day("until", help: "The last day")

extension Command {
    static let slots = Command(
        "slots", summary: "Show the times for pickup or delivery, and the places left",
        details: "By default it shows two weeks of the shop's first handover. A slot that has begun is not shown.",
        options: handoverOptions.all + [dueOption, sinceOption, untilOption],
        examples: ["cupcake slots", "cupcake slots --delivery --due friday"]
    ) { session in
        try session.given.forbid(dueOption, with: [sinceOption, untilOption])
        var handover = try handoverOptions.choice(in: session.given)
        let due = try await session.dueDay(dueOption)
        let since = try await session.day(sinceOption)
        let until = try await session.day(untilOption)
        if handover == nil { handover = try await session.fetch(.shop).handovers.first }
        let name = (handover ?? .delivery).rawValue
        try await session.show(.slots(for: handover, since: due ?? since, until: due ?? until)) { slots in
            if slots.isEmpty { Screen.error.say(["No \(name) slots found."]) }
            return Dictionary(grouping: slots, by: \.day).sorted { $0.key < $1.key }.flatMap { day, slots in
                [Line("\(name.withCapital) on \(day.inFull)", .strong)] + slots.grid
            }
        }
    }
}

extension [Slot] {
    /// One day's slots with the places left in each, as many to a line as fit.
    var grid: [Line] {
        let cells: [Line] = map { slot in
            let room = slot.free.map { $0 == 0 ? Line(" full", .bad) : Line(" \($0) free", .faint) } ?? ""
            return "  \(slot.from)-\(slot.until)\(room)"
        }
        let width = (cells.map(\.width).max() ?? 0) + 1
        let perLine = Swift.max(1, Screen.output.proseWidth / width)
        return stride(from: 0, to: cells.count, by: perLine).map { start in
            let row = cells[start...].prefix(perLine)
            return (row.dropLast().map { $0.padded(to: width) } + row.suffix(1)).joined(by: "")
        }
    }
}
