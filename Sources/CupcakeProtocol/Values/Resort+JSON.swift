import CupcakeValues
import JSON

extension Resort {
    init?(json: JSON) {
        var fields = Fields(json)
        self.init(&fields)
        guard fields.faults.isEmpty else { return nil }
    }

    /// Reads a catalog's entry. Whatever is missing or wrong is added to the faults of `fields`.
    package init(_ fields: inout Fields) {
        self.init()
        id = fields.text("id", required: true) ?? ""
        name = fields.text("name", required: true) ?? ""
        country = fields.text("country", required: true) ?? ""
        description = fields.required("description") ?? ""
        imageCredit = fields.required("imageCredit") ?? ""
        price = fields.number("price", in: 0...10, required: true) ?? 0
        size = fields.required("size") ?? 0
        snowDepth = fields.number("snowDepth", in: 0...10_000, required: true) ?? 0
        elevation = fields.number("elevation", in: -500...10_000, required: true) ?? 0
        runs = fields.number("runs", in: 0...100_000, required: true) ?? 0
        facilities = (fields.required("facilities", as: [String].self) ?? []).map {
            (try? Text.cleaned($0, field: "", limit: 200)) ?? $0
        }
    }

    package func writeMembers(to writer: inout JSONWriter) {
        writer.member("id", id)
        writer.member("name", name)
        writer.member("country", country)
        writer.member("description", description)
        writer.member("imageCredit", imageCredit)
        writer.member("price", price)
        writer.member("size", size)
        writer.member("snowDepth", snowDepth)
        writer.member("elevation", elevation)
        writer.member("runs", runs)
        writer.member("facilities", facilities)
    }
}
