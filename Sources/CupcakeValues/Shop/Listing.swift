import JSON

/// What the menu says of a flavor or a product, besides its price.
public struct Listing: Equatable, Sendable {
    /// The name by which it can be ordered.
    public let name: String
    /// A few words about it.
    public package(set) var description: String?
    /// The heading that it is shown under.
    public package(set) var category: String?
    /// The id of its picture.
    public package(set) var photo: String?
    /// What it contains that people may be allergic to.
    public package(set) var allergens: [String] = []
    /// Lower positions are shown first, and whatever has none is shown last.
    public package(set) var position: Int?
    /// The part of the year in which it can be due, or nil for all of it.
    public package(set) var season: Menu.Season?
    /// Whether the shop has stopped making it.
    public package(set) var isRetired = false
    /// Whether orders for it are being refused, whatever their day.
    public package(set) var isSoldOut = false
    /// The days from today on for which it has been marked as sold out.
    public package(set) var soldOutDays: [Day] = []
    /// The most that can be due on one day.
    public package(set) var dailyLimit: Int?
    /// The open days of notice that it needs, if that is more than the shop needs for any order.
    public package(set) var leadDays = 0
    /// The first day that `leadDays` allows now. Nil if it has none.
    public package(set) var earliestDay: Day?
    package var taxClass: String?
    /// The name that it had before. Orders that have that name count towards its limit.
    package var formerName: String?

    package init(name: String) { self.name = name }

    /// Whether an order that is due on this day can have it, unless it is sold out.
    public func isOffered(on day: Day) -> Bool { !isRetired && season?.contains(day) != false }
}

extension Listing {
    init(json: JSON) {
        self.init(name: json["name"]?.string ?? "")
        description = json["description"]?.string
        category = json["category"]?.string
        photo = json["photo"]?.string
        allergens = json.read("allergens") ?? []
        position = json["position"]?.int
        season = json.read("season")
        isRetired = json["retired"]?.bool ?? false
        isSoldOut = json["soldOut"]?.bool ?? false
        soldOutDays = json.read("soldOutDays") ?? []
        dailyLimit = json["dailyLimit"]?.int
        leadDays = json["leadDays"]?.int ?? 0
        earliestDay = json.read("earliestDay")
    }

    func writeMembers(to writer: inout JSONWriter) {
        writer.member("name", name)
        writer.member("soldOut", isSoldOut)
        if !soldOutDays.isEmpty { writer.member("soldOutDays", soldOutDays.map(\.description)) }
        writer.member("description", description)
        writer.member("category", category)
        writer.member("photo", photo)
        writer.member("allergens", allergens)
        writer.member("position", position)
        writer.member("taxClass", taxClass)
        writer.member("retired", isRetired ? true : nil)
        writer.member("dailyLimit", dailyLimit)
        writer.member("leadDays", leadDays > 0 ? leadDays : nil)
        writer.member("earliestDay", earliestDay?.description)
        guard let season else { return }
        writer.object("season") {
            $0.member("from", season.from)
            $0.member("until", season.until)
        }
    }
}
