/// A set of postal codes, as the settings write it: `SW1`, `BS1 6`, `011`, `NG1*` or `01101...01109`.
package struct DeliveryZone: Equatable, Sendable {
    private enum Form: Equatable {
        /// In the UK a whole area, district or sector; elsewhere a prefix. `space` is where a sector's own space stood.
        case plain([UInt8], space: Int?)
        case prefix([UInt8])
        case range([UInt8], [UInt8])
    }

    package struct Terms: Equatable, Sendable {
        /// Its place in the settings' list. Codes that share an entry there count as one zone.
        package var number = 0
        /// Nil where the shop's usual fee holds.
        package var feeCents: Int?
        /// The least that the items must come to, less the discount.
        package var minimumCents: Int?
    }

    private let form: Form
    package var terms = Terms()

    /// Nil for a blank zone, or a range that has a blank end or runs backwards.
    package init?(_ text: String) {
        let ends = text.replacing("…", with: "...").split(separator: "...", omittingEmptySubsequences: false)
            .map(PostalCode.compact)
        guard ends.count <= 2, let first = ends.first, let last = ends.last, !first.isEmpty, !last.isEmpty else {
            return nil
        }
        if ends.count == 2 {
            let isBackwards = first.count == last.count && last.lexicographicallyPrecedes(first)
            guard !isBackwards else { return nil }
            form = .range(first, last)
        } else if first.last == UInt8(ascii: "*") {
            form = .prefix(first.dropLast())
        } else {
            let words = text.split { PostalCode.compact(String($0)).isEmpty }.map(PostalCode.compact)
            let sector = words.lastIndex { $0.first?.isDigit == true }
            let outward = words[..<(sector ?? 0)].joined()
            form = .plain(first, space: outward.contains(where: \.isDigit) ? outward.count : nil)
        }
    }

    /// Whether it has the shape of a UK area, district or sector. As a plain prefix, `BS1` would take in `BS16`.
    package var looksBritish: Bool {
        switch form {
        case .prefix: return false
        case .plain(let zone, _), .range(let zone, _):
            let area = zone.prefix(while: \.isCapital)
            let number = zone.dropFirst(area.count).prefix(while: \.isDigit)
            return (1...2).contains(area.count) && number.count <= 3
        }
    }

    /// The zone as a message names it to someone with this code.
    func name(for code: PostalCode) -> String {
        func text(_ bytes: some Collection<UInt8>) -> String { String(decoding: bytes, as: UTF8.self) }
        switch form {
        case .plain(let zone, let space?) where code.british != nil:
            return "\(text(zone[..<space])) \(text(zone[space...]))"
        case .plain(let zone, _): return text(zone)
        case .prefix(let prefix): return text(prefix) + "*"
        case .range(let first, let last): return "\(text(first))...\(text(last))"
        }
    }

    func contains(_ code: PostalCode) -> Bool {
        switch (form, code.british) {
        case (.plain(let zone, let space), let british?):
            Self.isInBritishZone(british, zone: zone, space: space)
        case (.plain(let prefix, _), nil), (.prefix(let prefix), _):
            code.spellings.contains { $0.starts(with: prefix) }
        case (.range(let first, let last), let british?) where Self.isOutward(first) && Self.isOutward(last):
            Self.isInBritishRange(british, first: first, last: last)
        case (.range(let first, let last), _):
            code.spellings.contains {
                !$0.prefix(first.count).lexicographicallyPrecedes(first)
                    && !last.lexicographicallyPrecedes($0.prefix(last.count))
            }
        }
    }

    /// Of two zones that have the same code, whether this one fixes more of it. Of two ranges, the inner one does.
    func isMoreSpecific(than other: DeliveryZone) -> Bool {
        guard precision == other.precision, case .range(let first, let last) = form,
            case .range(let otherFirst, let otherLast) = other.form
        else { return precision > other.precision }
        return first == otherFirst
            ? last.lexicographicallyPrecedes(otherLast) : otherFirst.lexicographicallyPrecedes(first)
    }

    /// How many characters it fixes, and then how closely. A range narrows the first character in which its ends differ.
    private var precision: (Int, Int) {
        switch form {
        case .plain(let zone, _): (zone.count, 2)
        case .prefix(let prefix): (prefix.count, 1)
        case .range(let first, let last): (min(zip(first, last).prefix { $0 == $1 }.count + 1, first.count), 0)
        }
    }

    private static func isInBritishZone(_ code: PostalCode.British, zone: [UInt8], space: Int?) -> Bool {
        if let space { return code.outward[...] == zone[..<space] && code.inward.starts(with: zone[space...]) }
        if zone.allSatisfy(\.isCapital) { return code.area == zone[...] }
        if isOutward(zone) { return code.outward == zone || code.district == zone[...] }
        // What is left is a sector or a whole code that was written without its space.
        return zone.count > code.outward.count && (code.outward + code.inward).starts(with: zone)
    }

    /// Districts are in the order of their numbers, so `BS1...BS9` does not have `BS16`.
    private static func isInBritishRange(_ code: PostalCode.British, first: [UInt8], last: [UInt8]) -> Bool {
        func rank(_ outward: some Collection<UInt8>) -> (String, Int, UInt8) {
            let area = outward.prefix(while: \.isCapital)
            let rest = outward.dropFirst(area.count)
            let number = Int(String(decoding: rest.prefix(while: \.isDigit), as: UTF8.self)) ?? 0
            return (String(decoding: area, as: UTF8.self), number, rest.first(where: \.isCapital) ?? 0)
        }
        let end = last.last?.isCapital == true ? rank(code.outward) : rank(code.district)
        return rank(first) <= rank(code.outward) && end <= rank(last)
    }

    /// Whether it has the shape of a whole district: letters, and then one digit, two digits, or a digit and a letter.
    private static func isOutward(_ zone: [UInt8]) -> Bool {
        let rest = zone.drop(while: \.isCapital)
        return rest.count < zone.count && (1...2).contains(rest.count)
    }
}
