/// The ski resorts, and the ways to find one.
package struct ResortCatalog: Sendable {
    package let resorts: [Resort]
    private let names: NameIndex
    private let ids: NameIndex
    private let placesByID: [String: Int]

    package init(_ resorts: [Resort] = []) {
        self.resorts = resorts
        names = NameIndex(resorts.map(\.name))
        ids = NameIndex(resorts.map(\.id))
        placesByID = Dictionary(zip(resorts.map(\.id), 0...)) { first, _ in first }
    }

    package subscript(id id: String) -> Resort? { placesByID[id].map { resorts[$0] } }

    package func matching(_ filter: ResortFilter) -> [Resort] {
        let search = filter.search.map(Text.folded)
        let country = filter.country.map(Text.folded)
        let facility = filter.facility.map(Text.folded)
        let found = resorts.filter { resort in
            (search.map { Text.contains(resort.name, folded: $0) } ?? true)
                && (filter.price == nil || resort.price == filter.price)
                && (country == nil || Text.folded(resort.country) == country)
                && (facility == nil || resort.facilities.contains { Text.folded($0) == facility })
                && (filter.size == nil || resort.size == filter.size || filter.size == 3 && resort.sizeName == "Large")
        }
        guard filter.sort != .catalog else { return found }
        return found.map {
            (key: Text.folded(filter.sort == .name ? $0.name : "\($0.country)\n\($0.name)"), resort: $0)
        }
        .sorted { $0.key.lexicographicallyPrecedes($1.key) }.map(\.resort)
    }

    package func resort(withID id: String) throws(Refusal) -> Resort {
        guard let resort = self[id: id] else { throw notFound(id) { "\($0.name) (\($0.id))" } }
        return resort
    }

    /// The resort that a person means by its id, its name, or a part of its name that no other shares.
    package func resort(named text: String) throws(Refusal) -> Resort {
        if let resort = self[id: text] { return resort }
        let wanted = Text.folded(text)
        let exact = resorts.filter { Text.folded($0.name) == wanted }
        let found = exact.isEmpty ? resorts.filter { !wanted.isEmpty && Text.contains($0.name, folded: wanted) } : exact
        guard let resort = found.first else { throw notFound(text, label: \.name) }
        guard found.count == 1 else {
            let names = found.prefix(10).map { "\($0.name) (\($0.id))" }.joined(separator: ", ")
            throw Refusal(.notFound, "\"\(Text.excerpt(text))\" could be \(names); say which")
        }
        return resort
    }

    private func notFound(_ text: String, label: (Resort) -> String) -> Refusal {
        let typed = Text.foldedStart(of: text)
        let candidates = Set(names.candidates(near: text) + ids.candidates(near: text)).sorted().map { index in
            let resort = resorts[index]
            let name = Text.foldedStart(of: resort.name)
            let spellings = [Text.foldedStart(of: resort.id), name] + name.split(separator: 0x20).map { [UInt8]($0) }
            return (resort: resort, distance: spellings.map { Text.editDistance(from: typed, to: $0) }.min() ?? .max)
        }
        let nearest = candidates.sorted { $0.distance < $1.distance }.prefix(3).map { label($0.resort) }
        let hint = resorts.isEmpty ? "the catalog is empty" : "the nearest are \(nearest.joined(separator: ", "))"
        return Refusal(.notFound, "there is no resort \"\(Text.excerpt(text))\"; \(hint)")
    }
}
