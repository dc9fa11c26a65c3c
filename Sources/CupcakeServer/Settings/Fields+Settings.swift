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

    mutating func endpoints(_ key: StaticString, in directory: String) -> [Endpoint] {
        (optional(key, as: [String].self) ?? []).enumerated().compactMap { index, text in
            do throws(Endpoint.Invalid) { return try Endpoint(text, relativeTo: directory) } catch {
                fault("\(key)[\(index)]", .badFormat, error.description)
                return nil
            }
        }
    }
}
