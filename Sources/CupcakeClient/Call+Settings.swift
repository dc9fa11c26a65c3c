import CupcakeProtocol
import CupcakeValues
import JSON

/// What has been set in the sections `menu`, `tax`, `orders` and `shop`.
public struct StoredSettings: Equatable, Sendable {
    /// The text of a settings file that has them.
    public let json: String
    /// What a change must name, so that it undoes nobody else's.
    public let revision: Int
    /// After a change or its preview, the numbers of the open orders that the new rules would not have taken.
    public let affected: [Int]
    /// Whether the shop has more open orders than were checked against the new rules.
    public let affectedIsPartial: Bool

    fileprivate init?(_ reply: SettingsReply, _ json: JSON) {
        guard let settings = json["settings"] else { return nil }
        self.json = String(decoding: settings.pretty, as: UTF8.self)
        revision = reply.revision
        affected = reply.affected?.numbers ?? []
        affectedIsPartial = reply.affected?.isPartial ?? false
    }
}

extension Call where Value == StoredSettings {
    /// Gets the shop's settings. For an owner.
    public static var settings: Call { Call<SettingsReply>(GetSettings()) { $0 }.map(StoredSettings.init) }

    /// Changes the settings that are at `revision`, once however often it is sent with this key. For an owner.
    ///
    /// `changes` is a JSON Merge Patch (RFC 7396), so a list is given whole, and null removes a setting. With
    /// `preview`, nothing is stored.
    public static func changeSettings(
        _ changes: String, revision: Int, key: String = randomKey(), preview: Bool = false
    ) -> Call {
        let operation = Result { () throws(Refusal) in
            var change = SetSettings(revision: revision, changes: try Request.argument(in: Array(changes.utf8)))
            (change.key, change.isPreview) = (key, preview)
            return change
        }
        return Call<SettingsReply>(operation) { $0 }.map(StoredSettings.init)
    }
}

extension Call where Value == String {
    /// Stores a picture of up to 512 KiB, and gives the id for a `photo` or a `logo` in the settings. For an owner.
    public static func putImage(_ image: Image) -> Call { Call(PutImage(image), value: \.id) }
}

extension Call where Value == Image {
    /// Gets a picture by its id.
    public static func image(id: String) -> Call { Call(GetImage(id: id)) { $0 } }
}
