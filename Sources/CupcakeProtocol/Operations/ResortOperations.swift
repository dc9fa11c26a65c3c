import CupcakeValues
import JSON

package struct ListResorts: Operation {
    package static let name = OperationName.resortsList
    package static let permission = Permission.browse
    package static let workload = Workload.read

    package let filter: ResortFilter

    package init(_ filter: ResortFilter) { self.filter = filter }

    package init?(_ reader: inout RequestReader) {
        filter = ResortFilter(
            search: reader.fields.text("search"), country: reader.fields.text("country"),
            size: reader.fields.optional("size"), price: reader.fields.optional("price"),
            facility: reader.fields.text("facility"), sort: reader.fields.optional("sort") ?? .catalog)
    }

    package func writeArguments(to writer: inout JSONWriter) {
        writer.member("search", filter.search)
        writer.member("country", filter.country)
        writer.member("size", filter.size)
        writer.member("price", filter.price)
        writer.member("facility", filter.facility)
        writer.member("sort", filter.sort.rawValue)
    }

    package struct Reply: ReplyBody {
        package let resorts: [Resort]

        package init(_ resorts: [Resort]) { self.resorts = resorts }

        package init?(json: JSON) {
            guard let resorts = json["resorts"]?.all(Resort.init(json:)) else { return nil }
            self.resorts = resorts
        }

        package func writeMembers(to writer: inout JSONWriter) {
            writer.array("resorts", resorts) { $0.object($1.writeMembers) }
        }
    }
}

package struct GetResort: Operation {
    package static let name = OperationName.resortsGet
    package static let permission = Permission.browse
    package static let workload = Workload.read

    package let id: String

    package init(id: String) { self.id = id }

    package init?(_ reader: inout RequestReader) {
        guard let id: String = reader.fields.required("resort") else { return nil }
        self.id = id
    }

    package func writeArguments(to writer: inout JSONWriter) { writer.member("resort", id) }

    package struct Reply: ReplyBody {
        package let resort: Resort

        package init(_ resort: Resort) { self.resort = resort }

        package init?(json: JSON) {
            guard let resort = json["resort"].flatMap(Resort.init(json:)) else { return nil }
            self.resort = resort
        }

        package func writeMembers(to writer: inout JSONWriter) { writer.object("resort", resort.writeMembers) }
    }
}
