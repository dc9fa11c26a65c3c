public struct Resort: Equatable, Identifiable, Sendable {
    public package(set) var id = ""
    public package(set) var name = ""
    public package(set) var country = ""
    public package(set) var description = ""
    public package(set) var imageCredit = ""
    /// How many `$` it gets.
    public package(set) var price = 0
    /// 1 is small, 2 average, and anything else large.
    public package(set) var size = 0
    /// In centimetres.
    public package(set) var snowDepth = 0
    /// In metres.
    public package(set) var elevation = 0
    public package(set) var runs = 0
    public package(set) var facilities: [String] = []

    package init() {}

    package var sizeName: String { [1: "Small", 2: "Average"][size] ?? "Large" }
}

/// Which resorts a list is to show, and in what order. Text is compared without regard to case or accents.
public struct ResortFilter: Sendable {
    public enum Sort: String, CaseIterable, Sendable {
        case catalog, name, country
    }

    /// Part of the name.
    public var search: String?
    public var country: String?
    public var size: Int?
    public var price: Int?
    public var facility: String?
    public var sort: Sort

    public init(
        search: String? = nil, country: String? = nil, size: Int? = nil, price: Int? = nil, facility: String? = nil,
        sort: Sort = .catalog
    ) {
        self.search = search
        self.country = country
        self.size = size
        self.price = price
        self.facility = facility
        self.sort = sort
    }
}

extension [Resort] {
    package func matching(_ filter: ResortFilter) -> [Resort] {
        let (search, country, facility) = (
            filter.search.map(Text.folded), filter.country.map(Text.folded), filter.facility.map(Text.folded)
        )
        let found = self.filter { resort in
            Text.contains(resort.name, folded: search ?? []) && resort.price == filter.price ?? resort.price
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
        guard let resort = first(where: { $0.id == id }) else { throw notFound(id) { "\($0.name) (\($0.id))" } }
        return resort
    }

    /// The resort that a person means by its id, its name, or a part of its name that no other shares.
    package func resort(named text: String) throws(Refusal) -> Resort {
        let wanted = Text.folded(text)
        if let resort = first(where: { $0.id == text }) { return resort }
        let exact = filter { Text.folded($0.name) == wanted }
        let found = exact.isEmpty ? filter { !wanted.isEmpty && Text.contains($0.name, folded: wanted) } : exact
        guard let resort = found.first else { throw notFound(text, label: \.name) }
        guard found.count == 1 else {
            let names = found.prefix(10).map { "\($0.name) (\($0.id))" }.joined(separator: ", ")
            throw Refusal(.notFound, "\"\(Text.excerpt(text))\" could be \(names); say which")
        }
        return resort
    }

    private func notFound(_ text: String, label: (Resort) -> String) -> Refusal {
        let typed = Text.foldedStart(of: text)
        let slips = map { resort in
            let name = Text.folded(resort.name)
            let spellings = [Text.folded(resort.id), name] + name.split(separator: 0x20).map { [UInt8]($0) }
            return spellings.reduce(Int.max) { Swift.min($0, Text.slips(from: typed, to: $1)) }
        }
        let nearest = indices.sorted { slips[$0] < slips[$1] }.prefix(3).map { label(self[$0]) }
        let hint = isEmpty ? "the catalog is empty" : "the nearest are \(nearest.joined(separator: ", "))"
        return Refusal(.notFound, "there is no resort \"\(Text.excerpt(text))\"; \(hint)")
    }
}
