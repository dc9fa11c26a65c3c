/// The menu, and which of its flavors are sold out.
package struct Stock: Sendable {
    /// A class, so that looking into the stock does not copy the whole menu.
    private final class IndexedMenu: Sendable {
        let menu: Menu
        let names: NameIndex
        let extraNames: NameIndex
        let hasLimitedFlavors: Bool

        init(_ menu: Menu) {
            self.menu = menu
            names = NameIndex(menu.flavors.map(\.name))
            extraNames = NameIndex(menu.extras.map(\.name))
            hasLimitedFlavors = menu.flavors.contains { $0.isRetired || $0.season != nil }
        }
    }

    private var indexed = IndexedMenu(Menu())
    /// Names in lower case. A flavor stays sold out while the settings leave it off the menu.
    private var soldOut: Set<String> = []

    /// From the settings.
    package var menu: Menu {
        get { indexed.menu }
        set { indexed = IndexedMenu(newValue) }
    }

    /// The menu as callers are shown it.
    package var currentMenu: Menu {
        var menu = menu
        for index in menu.flavors.indices { menu.flavors[index].isSoldOut = isSoldOut(index) }
        return menu
    }

    func isSoldOut(_ index: Int) -> Bool { !soldOut.isEmpty && soldOut.contains(indexed.names.lowercased[index]) }

    /// False if every flavor can be ordered for any day.
    var mayRefuseAny: Bool { indexed.hasLimitedFlavors || !soldOut.isEmpty }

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

    /// What to order instead of a flavor that is not to be had on a day.
    func advice(for day: Day) -> String {
        let offered = menu.flavors.indices.lazy.filter { !isSoldOut($0) && menu.flavors[$0].isOffered(on: day) }
        let names = Text.list(offered.map { menu.flavors[$0].name })
        return names.isEmpty ? "try again later" : "try \(names)"
    }

    // MARK: Decisions and effects

    package func mark(_ choice: FlavorChoice, soldOut isNowSoldOut: Bool) throws(Refusal) -> StockEvent? {
        guard let index = index(of: choice) else { throw Refusal(faults: [fault(forUnknown: choice, field: "flavor")]) }
        guard isSoldOut(index) != isNowSoldOut else { return nil }
        return .marked(flavor: menu.flavors[index].name, soldOut: isNowSoldOut)
    }

    struct Undo: Sendable {
        fileprivate let soldOut: Set<String>
    }

    mutating func apply(_ event: StockEvent) -> Undo {
        let undo = Undo(soldOut: soldOut)
        switch event {
        case .marked(let flavor, true): soldOut.insert(flavor.lowercased())
        case .marked(let flavor, false): soldOut.remove(flavor.lowercased())
        }
        return undo
    }

    mutating func undo(_ undo: Undo) { soldOut = undo.soldOut }
}

package enum StockEvent: Sendable {
    case marked(flavor: String, soldOut: Bool)
}

extension Stock: RebuiltFromEvents {
    var events: [Event] { soldOut.map { .stock(.marked(flavor: $0, soldOut: true)) } }
}
