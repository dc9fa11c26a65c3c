import CupcakeCore
import CupcakeProtocol
import JSON

/// The file of ski resorts.
enum Catalog {
    static let mostResorts = 1000

    /// `Config/resorts.json`, which a test holds to be sound.
    static var builtIn: [Resort] { (try? read(JSON(parsing: PackageResources.resorts_json))) ?? [] }

    static func read(_ json: JSON) throws(Refusal) -> [Resort] {
        guard json.array?.count ?? 0 <= mostResorts else {
            throw Refusal(.invalid, "a catalog holds at most \(mostResorts) resorts")
        }
        var file = Fields(json)
        var ids: Set<String> = []
        let resorts: [Resort]? = file.objects(json, at: "resorts") { fields in
            let resort = Resort(&fields)
            guard !resort.id.isEmpty else { return nil }
            fields.faults = fields.faults.map {
                FieldFault(field: $0.field, code: $0.code, message: "\($0.message) (in \"\(resort.id)\")")
            }
            if !ids.insert(resort.id).inserted { fields.fault("id", .disagreement, "\"\(resort.id)\" is used twice") }
            return resort
        }
        guard let resorts, file.faults.isEmpty else { throw Refusal(faults: file.faults) }
        return resorts
    }
}
