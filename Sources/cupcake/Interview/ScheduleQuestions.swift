import Arguments
import CupcakeClient
import Parsing

/// Asks how and when an order is to be handed over. An empty answer takes what is shown in brackets.
struct ScheduleQuestions {
    let shop: ShopInfo
    let session: Session
    let prompt: Prompt

    func handover() throws -> Handover {
        let usual = shop.handovers.first ?? .delivery
        return try prompt.ask("Pickup or delivery [\(usual.rawValue)]:") { answer in
            guard !answer.isEmpty else { return usual }
            guard let handover = Handover.allCases.first(where: { $0.rawValue.hasPrefix(answer.lowercased()) }) else {
                throw UsageError("Answer pickup or delivery.")
            }
            return handover
        }
    }

    func day(for handover: Handover) async throws -> Day {
        let today = try await session.fetch(.hello).today
        let earliest = try await slots(for: handover, on: nil).first(where: \.hasRoom)?.day ?? shop.earliestDay
        return try prompt.ask("Day [\(earliest.inFull)]:") { answer in
            guard let day = answer.isEmpty ? earliest : DayParser(today: today).day(from: answer) else {
                throw UsageError("Give \(DayParser.spellings).")
            }
            return day
        }
    }

    /// Shows the day's slots and asks for one. If none has room, it asks nothing and returns nil.
    func slot(for handover: Handover, on day: Day?) async throws -> TimeOfDay? {
        let all = try await slots(for: handover, on: day)
        let slots = all.filter { $0.day == all.first?.day }
        guard let first = slots.first(where: \.hasRoom) else { return nil }
        Screen.error.say(slots.grid)
        return try prompt.ask("Slot [\(first.from)]:") { answer in
            guard let time = answer.isEmpty ? first.from : TimeOfDay(typed: answer) else {
                throw UsageError("Give \(TimeOfDay.spellings).")
            }
            return time
        }
    }

    /// Returns the slots of that day, or of the coming days if there is none.
    private func slots(for handover: Handover, on day: Day?) async throws -> [Slot] {
        guard shop.slotHandovers.contains(handover) else { return [] }
        return try await session.fetch(.slots(for: handover, since: day, until: day))
    }
}
