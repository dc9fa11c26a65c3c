import CupcakeCore
import JSON
import Journal

extension Segment {
    /// Calls `visit` with each record, and its event if it has one.
    func forEachEvent(on disk: any Disk, _ visit: (Record, Event?) -> Void) throws(JournalError) {
        for record in records {
            let json = try? JSON(parsing: Array(bytes[record.range]))
            let event = json.flatMap(Event.init(json:))
            // Its checksum is right, so whatever cannot be read here was meant, by a version that knows more.
            guard event != nil || json?["event"] == nil && (json?["seal"] ?? json?["gap"]) != nil else {
                throw .newerFormat(place(of: record.range.lowerBound, on: disk))
            }
            visit(record, event)
        }
    }
}
