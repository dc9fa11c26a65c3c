import CupcakeValues
import JSON

package struct GetReport: Operation {
    package typealias Reply = Report

    package static let name = OperationName.reportGet
    package static let permission = Permission.readReports
    package static let workload = Workload.read

    package let since: Day?
    package let until: Day?
    package let basis: BookBasis

    package init(since: Day?, until: Day?, by basis: BookBasis) {
        self.since = since
        self.until = until
        self.basis = basis
    }

    package init?(_ reader: inout RequestReader) {
        self.init(
            since: reader.fields.optional("since"), until: reader.fields.optional("until"),
            by: reader.fields.optional("by") ?? .placed)
    }

    package func writeArguments(to writer: inout JSONWriter) {
        writer.member("since", since?.description)
        writer.member("until", until?.description)
        writer.member("by", basis == .placed ? nil : basis.rawValue)
    }
}

extension Report: ReplyBody {}

package struct ListEntries: Operation {
    package static let name = OperationName.reportEntries
    package static let permission = Permission.readReports
    package static let workload = Workload.read

    package let since: Day?
    package let until: Day?
    package let basis: BookBasis
    /// Empty for every kind.
    package var kinds: [BookEntry.Kind] = []
    package var after: Int?
    package var limit: Int?

    package init(since: Day?, until: Day?, by basis: BookBasis) {
        self.since = since
        self.until = until
        self.basis = basis
    }

    package init?(_ reader: inout RequestReader) {
        self.init(
            since: reader.fields.optional("since"), until: reader.fields.optional("until"),
            by: reader.fields.optional("by") ?? .placed)
        if basis == .due {
            reader.fields.fault("by", .unknownValue, "must be placed or paid, since a forecast has no entries")
        }
        kinds = reader.fields.optional("kinds") ?? []
        after = reader.fields.number("after", in: 0...Int.max)
        limit = reader.fields.number("limit", in: 1...Request.largestPage)
    }

    package func writeArguments(to writer: inout JSONWriter) {
        GetReport(since: since, until: until, by: basis).writeArguments(to: &writer)
        if !kinds.isEmpty { writer.member("kinds", kinds.map(\.rawValue)) }
        writer.member("after", after)
        writer.member("limit", limit)
    }

    package struct Reply: ReplyBody {
        package let entries: [BookEntry]
        /// What to send as `after` for the next page, or nil if this is the last.
        package let next: Int?

        package init(entries: [BookEntry], next: Int?) {
            self.entries = entries
            self.next = next
        }

        package init?(json: JSON) {
            guard let entries = json["entries"]?.all(BookEntry.init(json:)) else { return nil }
            self.init(entries: entries, next: json["next"]?.int)
        }

        package func writeMembers(to writer: inout JSONWriter) {
            writer.objects("entries", entries) { $1.writeMembers(to: &$0) }
            writer.member("next", orNull: next)
        }
    }
}
