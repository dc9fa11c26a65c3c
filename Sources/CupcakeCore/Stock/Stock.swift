/// The menu, and what on it is sold out.
package struct Stock: Sendable {
    /// A class, so that looking into the stock does not copy the whole menu.
    private final class IndexedMenu: Sendable {
        let menu: Menu
        let names: NameIndex
        let productNames: NameIndex
        let extraNames: NameIndex
        /// By name, and by name and former name in lower case.
        let listings: [String: Listing]
        let boxes: Boxes
        let hasLimits: Bool
        let hasLeadDays: Bool
        let hasAllergens: Bool

        init(_ menu: Menu) {
            self.menu = menu
            names = NameIndex(menu.flavors.map(\.name))
            productNames = NameIndex(menu.products.map(\.name))
            extraNames = NameIndex(menu.extras.map(\.name))
            let all = menu.listings
            let former = all.compactMap { listing in listing.formerName.map { ($0.lowercased(), listing) } }
            listings = Dictionary(former + all.flatMap { [($0.name.lowercased(), $0), ($0.name, $0)] }) { $1 }
            boxes = Boxes(sizes: menu.boxSizes)
            hasLimits = all.contains { $0.isRetired || $0.season != nil || $0.dailyLimit != nil }
            hasLeadDays = all.contains { $0.leadDays > 0 }
            hasAllergens = !menu.allergens.isEmpty || all.contains { !$0.allergens.isEmpty }
        }
    }

    /// That something is sold out, for one day or for all.
    fileprivate struct Mark: Hashable {
        /// In lower case. A mark stays while the settings leave its name off the menu.
        let name: String
        let day: Day?
    }

    /// How many marks there may be for single days to come.
    private static let mostMarks = 10_000

    private var indexed = IndexedMenu(Menu())
    private var soldOut: Set<Mark> = []

    /// From the settings.
    package var menu: Menu {
        get { indexed.menu }
        set { indexed = IndexedMenu(newValue) }
    }

    var boxes: Boxes { indexed.boxes }

    var hasAllergens: Bool { indexed.hasAllergens }

    /// False if everything can be ordered for any day.
    var mayRefuseAny: Bool { indexed.hasLimits || !soldOut.isEmpty }

    /// Without a day, whether it is sold out for every day. With one, whether it is for that day in particular.
    func isSoldOut(_ listing: Listing, on day: Day? = nil) -> Bool { !marks(on: listing, for: day).isEmpty }

    /// By name, the days from this one on for which something is sold out in particular.
    func soldOutDays(from first: Day) -> [String: [Day]] {
        var days: [String: Set<Day>] = [:]
        for mark in soldOut {
            guard let day = mark.day, day >= first, let name = listing(named: mark.name)?.name else { continue }
            days[name, default: []].insert(day)
        }
        return days.mapValues { $0.sorted() }
    }

    private func marks(on listing: Listing, for day: Day?) -> [Mark] {
        guard !soldOut.isEmpty else { return [] }
        let names = [listing.name, listing.formerName].compactMap { $0?.lowercased() }
        return names.map { Mark(name: $0, day: day) }.filter(soldOut.contains)
    }

    /// The flavor or product that has this name, or had it.
    func listing(named name: String) -> Listing? { indexed.listings[name] ?? indexed.listings[name.lowercased()] }

    func listing(for form: ItemForm) -> Listing? {
        if let name = form.product { return product(named: name)?.listing ?? listing(named: name) }
        if let index = form.flavor.flatMap(index(of:)) { return menu.flavors[index].listing }
        if case .name(let name) = form.flavor { return listing(named: name) }
        return nil
    }

    /// Of the things with these names, the one that needs most notice. Nil if none needs any.
    func slowest(of names: @autoclosure () -> [String]) -> Listing? {
        guard indexed.hasLeadDays else { return nil }
        return names().compactMap(listing(named:)).filter { $0.leadDays > 0 }.max { $0.leadDays < $1.leadDays }
    }

    func product(named name: String) -> Product? { indexed.productNames.index(of: name).map { menu.products[$0] } }

    func extra(named name: String) -> Menu.Extra? { indexed.extraNames.index(of: name).map { menu.extras[$0] } }

    /// The index of the flavor that a caller means.
    func index(of choice: FlavorChoice) -> Int? {
        switch choice {
        case .index(let index): menu.flavors.indices.contains(index) ? index : nil
        case .name(let name): indexed.names.index(of: name)
        }
    }

    /// Whether the choice names the flavor of this item, which may have been ordered from an earlier menu.
    func means(_ choice: FlavorChoice, _ item: AgreedItem) -> Bool {
        guard let flavor = item.flavor else { return false }
        return switch choice {
        case .index(let index):
            index == item.flavorIndex
        case .name(let name):
            // Without its accents, a name may be exactly that of another flavor.
            name.lowercased() == flavor.lowercased()
                || Text.folded(name) == Text.folded(flavor) && indexed.names.exactIndex(of: name) == nil
        }
    }

    // MARK: Messages

    var flavorList: String { Text.list(menu.flavors.lazy.filter { !$0.isRetired }.map(\.name)) }

    func fault(forUnknown choice: FlavorChoice, field: String) -> FieldFault {
        switch choice {
        case .index:
            FieldFault(field, .outOfRange, "must be from 0 to \(menu.flavors.count - 1), or one of \(flavorList)")
        case .name(let name) where product(named: name) != nil:
            FieldFault(field, .unknownValue, "\"\(name)\" is not a flavor; order it in items, as product")
        case .name(let name):
            FieldFault(
                field, .unknownValue,
                "\"\(Text.excerpt(name))\" is not on the menu (\(flavorList))"
                    + Text.suggestion(
                        for: name, among: indexed.names.candidates(near: name).map { menu.flavors[$0].name }))
        }
    }

    func fault(forUnknownExtra name: String, field: String) -> FieldFault {
        let known = menu.extras.isEmpty ? "which has none" : Text.list(menu.extras.lazy.map(\.name))
        let hint = Text.suggestion(
            for: name, among: indexed.extraNames.candidates(near: name).map { menu.extras[$0].name })
        return FieldFault(
            field, .unknownValue, "\"\(Text.excerpt(name))\" is not an extra on the menu (\(known))\(hint)")
    }

    func fault(forUnknownProduct name: String, field: String) -> FieldFault {
        let made = menu.products.lazy.filter { !$0.listing.isRetired }.map(\.name)
        let hint = Text.suggestion(
            for: name, among: indexed.productNames.candidates(near: name).map { menu.products[$0].name })
        let known = made.isEmpty ? "which has none" : Text.list(made)
        return FieldFault(
            field, .unknownValue, "\"\(Text.excerpt(name))\" is not a product on the menu (\(known))\(hint)")
    }

    /// What to order instead of a flavor or a product that is not to be had on a day.
    func advice(for day: Day, insteadOf missing: Listing) -> String {
        let alike = product(named: missing.name) == nil ? menu.flavors.map(\.listing) : menu.products.map(\.listing)
        let offered = alike.lazy.filter { !isSoldOut($0) && !isSoldOut($0, on: day) && $0.isOffered(on: day) }
        let names = Text.list(offered.map(\.name))
        return names.isEmpty ? "try again later" : "try \(names)"
    }

    // MARK: Decisions and effects

    /// The choice may also name a product.
    package func mark(_ choice: FlavorChoice, soldOut isNowSoldOut: Bool, on day: Day?, today: Day) throws(Refusal)
        -> [StockEvent]
    {
        var listing = index(of: choice).map { menu.flavors[$0].listing }
        if case .name(let name) = choice { listing = listing ?? product(named: name)?.listing }
        guard let listing else { throw Refusal(faults: [fault(forUnknown: choice, field: "flavor")]) }
        guard isNowSoldOut else {
            guard day == nil || !isSoldOut(listing) else {
                throw Refusal(.conflict, "\(listing.name) is sold out for every day; put it back on sale without a day")
            }
            return marks(on: listing, for: day).map {
                .marked(name: $0.name == listing.name.lowercased() ? listing.name : $0.name, day: day, soldOut: false)
            }
        }
        guard !isSoldOut(listing, on: day) else { return [] }
        guard let day else { return [.marked(name: listing.name, day: nil, soldOut: true)] }
        guard (today...Schedule.lastDay).contains(day) else {
            throw Refusal(faults: [FieldFault("day", .outOfRange, "must be from \(today) to \(Schedule.lastDay)")])
        }
        let past = soldOut.contains { $0.day ?? today < today } ? [StockEvent.forgot(before: today)] : []
        guard soldOut.count(where: { $0.day ?? today > today }) < Self.mostMarks else {
            throw Refusal(limitOn: "day", "at most \(Self.mostMarks) things can be sold out for days to come")
        }
        return past + [.marked(name: listing.name, day: day, soldOut: true)]
    }

    struct Undo: Sendable {
        fileprivate let soldOut: Set<Mark>
    }

    mutating func apply(_ event: StockEvent) -> Undo {
        let undo = Undo(soldOut: soldOut)
        switch event {
        case .marked(let name, let day, true): soldOut.insert(Mark(name: name.lowercased(), day: day))
        case .marked(let name, let day, false): soldOut.remove(Mark(name: name.lowercased(), day: day))
        case .forgot(let first): soldOut = soldOut.filter { $0.day ?? first >= first }
        }
        return undo
    }

    mutating func undo(_ undo: Undo) { soldOut = undo.soldOut }
}

package enum StockEvent: Sendable {
    /// Without a day, it holds for every day.
    case marked(name: String, day: Day?, soldOut: Bool)
    /// The marks for earlier days are dropped.
    case forgot(before: Day)
}

extension Stock: RebuiltFromEvents {
    var events: [Event] { soldOut.map { .stock(.marked(name: $0.name, day: $0.day, soldOut: true)) } }
}
