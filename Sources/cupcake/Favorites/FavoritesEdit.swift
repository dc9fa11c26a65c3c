import Arguments
import CupcakeClient
import CupcakeValues

extension Command {
    static let favoritesAdd = edit("add", summary: "Add resorts to the favorites") { _ in true }
    static let favoritesRemove = edit("remove", summary: "Remove resorts from the favorites") { _ in false }
    static let favoritesToggle = edit("toggle", summary: "Add resorts, or remove those that are there") { !$0 }

    private static func edit(_ name: String, summary: String, decide: @escaping @Sendable (_ isListed: Bool) -> Bool)
        -> Command
    {
        Command(
            name, summary: summary,
            details: """
                If any of the names is unknown or ambiguous, nothing is changed. With --offline the change is saved on
                this machine first. If the daemon is away, the next command for this list that reaches it sends the change.
                """,
            operands: [.resort(.oneOrMore)], options: [.user, .offline],
            examples: ["cupcake favorites \(name) whistler", "cupcake favorites \(name) vallees anton --user till-1"]
        ) { session in
            let saved = try SavedFavorites(session)
            guard !session.given.has(.offline) else { return try await session.editOffline(saved, decide: decide) }
            let catalog = try await saved.connect().catalog
            let listed = try await session.fetch(session.favorites).resorts
            let ids = try session.resortIDs(in: catalog, orAmong: listed)
            try await session.setFavorites(ids, in: catalog) { decide(listed.contains($0)) }
            await saved.refresh()
        }
    }
}

extension Session {
    /// The resorts that the operands name. A favorite that has left the catalog can be named only by its id.
    fileprivate func resortIDs(in catalog: [Resort], orAmong listed: [String]) throws(Refusal) -> [String] {
        let finder = ResortCatalog(catalog)
        return try given.operands.map { name throws(Refusal) in
            listed.contains(name) ? name : try finder.resort(named: name).id
        }
    }

    /// Saves the changes on this machine, and then sends them if the daemon answers.
    fileprivate func editOffline(_ saved: SavedFavorites, decide: (_ isListed: Bool) -> Bool) async throws {
        let (known, isConnected) = try await saved.connectIfPossible()
        let catalog = known ?? []
        let listed = try saved.list.state.resorts
        if known == nil { Screen.error.warn("this machine has never seen the catalog, so each name must be an id") }
        var seen = Set<String>()
        let ids = try known == nil ? given.operands : resortIDs(in: catalog, orAmong: listed)
        let changes = ids.filter { seen.insert($0).inserted }.map { ($0, decide(listed.contains($0))) }
        var state = try saved.list.set(changes)
        if isConnected {
            do throws(ClientError) { state = try await saved.list.sync() } catch {
                Screen.error.warn("working offline: \(error)")
            }
        }
        saved.warn(of: state.refused, in: catalog)
        guard state.refused.isEmpty else { throw CommandError(refusedChanges: state.refused.count) }
        let lines = changes.map { id, adds in
            Self.outcome(of: catalog.name(of: id), adds: adds, changed: adds != listed.contains(id))
        }
        try saved.show(state, changed: state.resorts != listed, lines: lines, in: catalog)
    }

    private static func outcome(of name: String, adds: Bool, changed: Bool) -> Line {
        changed ? "\(adds ? "Added" : "Removed") \(name)." : "\(name) was \(adds ? "already" : "not") a favorite."
    }

    /// Adds or removes each resort once, and says what happened. As JSON it prints one reply for them all.
    func setFavorites(_ ids: [String], in catalog: [Resort], isFavorite: (String) -> Bool) async throws {
        let user = given.value(.user)
        var seen = Set<String>()
        var changed = false
        for id in ids where seen.insert(id).inserted {
            let adds = isFavorite(id)
            let edit = try await fetch(adds ? .addFavorite(id, user: user) : .removeFavorite(id, user: user))
            changed = changed || edit.changed
            let outcome = Self.outcome(of: catalog.name(of: id), adds: adds, changed: edit.changed)
            if !wantsJSON { try Screen.output.write([outcome]) }
        }
        guard wantsJSON else { return }
        try Screen.output.write(json: await reply(to: favorites).json.dropLast() + #","changed":\#(changed)}"# + "\n")
    }
}
