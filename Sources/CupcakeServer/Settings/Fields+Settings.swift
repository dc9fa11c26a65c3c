import CupcakeCore
import CupcakeProtocol
import ZeroMQ

/// The kinds of value that the daemon's settings have.
extension Fields {
    mutating func cents(_ key: StaticString, required: Bool = false) -> Int? {
        number(key, in: 0...Menu.largestTotalCents, required: required)
    }

    /// A list of short texts, without the blank ones.
    mutating func texts(_ key: StaticString, most: Int) -> [String] {
        let given: [String] = optional(key) ?? []
        if given.count > most { fault("\(key)", .outOfRange, "must have at most \(most) entries") }
        do {
            return try given.map { text throws(FieldFault) in try Text.cleaned(text, field: "", limit: 64) }.filter {
                !$0.isEmpty
            }
        } catch {
            fault("\(key)", .badFormat, "has an entry that \(error.message)")
            return []
        }
    }

    /// A list of some of these words, in any case, each once.
    mutating func choices(_ key: StaticString, among words: [String]) -> [String]? {
        guard json[key] != nil else { return optional(key) }
        let given = texts(key, most: 100).map { $0.lowercased() }
        if let unknown = given.first(where: { !words.contains($0) }) {
            fault("\(key)", .unknownValue, "has \"\(unknown)\", but can have only \(words.joined(separator: " and "))")
        }
        return given.enumerated().filter { given.firstIndex(of: $1) == $0 }.map(\.element)
    }

    /// As `#rrggbb`.
    mutating func color(_ key: StaticString) -> String? {
        guard let given = text(key)?.lowercased() else { return nil }
        let digits = given.dropFirst()
        guard given.first == "#", [3, 6].contains(digits.count), digits.allSatisfy({ $0.isASCII && $0.isHexDigit })
        else {
            fault("\(key)", .badFormat, "must be a color in hex, such as \"#9b1b30\"")
            return nil
        }
        return digits.count == 3 ? "#" + digits.flatMap { [$0, $0] } : given
    }

    mutating func image(_ key: StaticString) -> String? {
        guard let id = text(key) else { return nil }
        if Image.isID(id) { return id }
        fault("\(key)", .badFormat, "must be the id of a picture; add the picture in the editor, or with images.put")
        return nil
    }

    mutating func allergens(_ key: StaticString) -> [String] {
        Allergens.distinct(texts(key, most: Allergens.mostInList))
    }

    /// The `name` of an entry in a list. No two may differ only in what `key` leaves out.
    mutating func uniqueName<Key: Hashable>(among used: inout Set<Key>, by key: (String) -> Key) -> String {
        let name = text("name", limit: 64, required: true) ?? ""
        if !used.insert(key(name)).inserted { fault("name", .disagreement, "is listed twice") }
        return name
    }

    mutating func endpoints(_ key: StaticString, in directory: String) -> [Endpoint] {
        (optional(key, as: [String].self) ?? []).enumerated().compactMap { index, text in
            do throws(Endpoint.Invalid) { return try Endpoint(text, relativeTo: directory) } catch {
                fault("\(key)[\(index)]", .badFormat, error.description)
                return nil
            }
        }
    }
}
