import CupcakeCore
import CupcakeRecords
import JSON
import Journal
import Posix

/// What a piece of a journal's text says about orders. Only `content` needs the piece to be intact.
extension TextPiece {
    private static let numberLabel = Array("\"number\":".utf8)
    private static let idLabel = Array("\"id\":\"".utf8)
    private static let eventLabel = Array("\"event\":\"".utf8)
    /// The part of an order's id after the dash.
    private static let secretLength = 24

    /// Nil if the piece is broken, or holds no event.
    var content: EventRecord? { record == nil ? nil : (try? JSON(parsing: text)).flatMap { EventRecord(json: $0) } }

    /// The order numbers that can be made out, by themselves or at the start of an id.
    var orderNumbers: [Int] {
        words(after: Self.numberLabel).compactMap { Int($0) } + orderIDs.compactMap { OrderReference.id($0).number }
    }

    var orderIDs: [String] {
        words(after: Self.idLabel).filter { id in
            let parts = id.split(separator: "-")
            return parts.count == 2 && Int(parts[0]) != nil && parts[1].count == Self.secretLength
        }
    }

    var eventName: String? { words(after: Self.eventLabel).first }

    /// The run of letters, digits and dashes that follows each place where the label stands.
    private func words(after label: [UInt8]) -> [String] {
        var words: [String] = []
        var start = 0
        while let found = text.offset(of: label, from: start) {
            start = found + label.count
            let word = text[start...].prefix(40).prefix { byte in
                let character = Character(Unicode.Scalar(byte))
                return character.isLetter || character.isNumber || character == "-"
            }
            words.append(String(decoding: word, as: UTF8.self))
        }
        return words
    }
}

extension OrderBook {
    /// Whether a number from a stray file or from damaged text can be believed. A wild one would use up every number.
    static func isPlausible(_ number: Int) -> Bool { number > 0 && number < highestNumber / 2 }
}

extension Event {
    /// The whole order, if this event holds it.
    var wholeOrder: Order? {
        switch self {
        case .order(.placed(let placement)): Order(placement.order)
        case .order(.amended(let amendment)): Order(amendment.order)
        default: nil
        }
    }

    /// The personal details by which a broken copy of its record can be recognised.
    var identifyingTexts: [String] {
        if case .order(.paid(let entry)) = self { return entry.payment.reference.map { [$0] } ?? [] }
        if case .order(.credited(let entry)) = self { return entry.credit.reason.map { [$0] } ?? [] }
        return wholeOrder?.identifyingTexts ?? []
    }
}

extension Order {
    var identifyingTexts: [String] {
        OrderField.textFields.compactMap { $0.rule.identifiesPerson ? customer[$0.field] : nil }
            + items.compactMap(\.name) + items.compactMap(\.message) + payments.compactMap(\.reference)
            + credits.compactMap(\.reason)
    }
}
