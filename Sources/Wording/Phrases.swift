import CupcakeValues

/// Writes an amount of the currency's smallest unit, such as "$37.00" or "37.00 CHF".
package func money(_ cents: Int, _ currency: String) -> String { Currency(currency).display(cents) }

extension Currency {
    /// Writes an amount of the smallest unit as a bare number, such as `-20.50`.
    package func number(_ cents: Int) -> String {
        display(cents).filter { $0.isASCII && $0.isNumber || $0 == "." || $0 == "-" }
    }
}

/// Writes a count with its noun, such as "1 order" or "2 orders".
package func counted(_ count: Int, _ noun: String, plural: String? = nil) -> String {
    "\(count) \(count == 1 ? noun : plural ?? noun + "s")"
}

/// Joins words as a sentence does, such as "a, b and c".
package func listed(_ words: [String], with conjunction: String = "and") -> String {
    guard words.count > 1, let last = words.last else { return words.joined() }
    return "\(words.dropLast().joined(separator: ", ")) \(conjunction) \(last)"
}

/// Says how and when an order is handed over, such as "Pickup on Friday 18 January 2030 at 10:30".
///
/// A delivery comes at any time in its slot, so it is "from" the slot's start.
package func handoverPhrase(_ handover: Handover, on day: Day, slot: TimeOfDay?) -> String {
    let time = slot.map { handover == .pickup ? " at \($0)" : " from \($0)" } ?? ""
    return "\(handover.rawValue.withCapital) on \(day.inFull)\(time)"
}

extension Order {
    /// Such as "Pickup on Friday 18 January 2030 at 10:30".
    package var handoverInWords: String { handoverPhrase(handover, on: dueDate, slot: slot) }
}

extension Day {
    /// Such as "Friday 18 January 2030".
    package var inFull: String { "\(Day.weekdayNames[weekday]) \(dayAndMonth) \(parts.year)" }
}

extension StringProtocol {
    /// Without the spaces at its ends.
    package var trimmed: String {
        String(drop(while: \.isWhitespace).reversed().drop(while: \.isWhitespace).reversed())
    }

    package var withCapital: String { prefix(1).uppercased() + dropFirst() }
}
