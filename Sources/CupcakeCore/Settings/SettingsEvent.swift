/// The shop's settings at one time. The core keeps their text, and the daemon reads that into the menu and the rules.
package struct SettingsRevision: Sendable {
    /// 0 while the shop has never had any.
    package var number = 0
    /// The sections `menu`, `tax`, `orders` and `shop`, as JSON.
    package var text = Array("{}".utf8)
    /// By index, the last name that each flavor has had, also where the list has since been cut short.
    package var flavorNames: [String] = []
    package var isFromFile = false
    /// The hash of the caller's key.
    package var key: Token?

    package init() {}
}

package enum SettingsEvent: Sendable {
    case changed(SettingsRevision)
    /// Memory needs only the id, so `base64` is empty where a record was read without its details.
    case imageAdded(id: String, base64: String)
    case imageDropped(id: String)
}

/// The ids of the stored pictures. There are few, so an earlier copy is the undo.
package struct Images: Sendable {
    package static let most = 1000

    /// Oldest first.
    private var ordered: [String] = []
    private var ids: Set<String> = []

    package func has(_ id: String) -> Bool { ids.contains(id) }

    /// When there is no room, the oldest picture that is not in use makes way.
    package func add(_ id: String, base64: String, keeping used: Set<String>) throws(Refusal) -> [SettingsEvent] {
        guard !has(id) else { return [] }
        guard ordered.count >= Self.most else { return [.imageAdded(id: id, base64: base64)] }
        guard let unused = ordered.first(where: { !used.contains($0) }) else {
            throw Refusal(limitOn: "data", "the shop keeps at most \(Self.most) pictures; take one off the menu first")
        }
        return [.imageDropped(id: unused), .imageAdded(id: id, base64: base64)]
    }

    mutating func insert(_ id: String) { if ids.insert(id).inserted { ordered.append(id) } }

    mutating func remove(_ id: String) { if ids.remove(id) != nil { ordered.removeAll { $0 == id } } }
}

extension Images: RebuiltFromEvents {
    var events: [Event] { ordered.map { .settings(.imageAdded(id: $0, base64: "")) } }
}

extension SettingsRevision: RebuiltFromEvents {
    var events: [Event] { number == 0 ? [] : [.settings(.changed(self))] }
}
