import CupcakeCore
import CupcakeRecords
import JSON
import Journal

extension Segment {
    /// Calls `visit` with each record, and its event if it has one. `withDetails` is as for `Placement`.
    func forEachEvent(on disk: any Disk, withDetails: Bool = true, _ visit: (Record, Event?) -> Void)
        throws(JournalError)
    {
        for record in records {
            // Its checksum is right, so a record that cannot be read here was written by a version that knows more.
            guard let event = Event.inRecord(Array(bytes[record.range]), withDetails: withDetails) else {
                throw .newerFormat(place(of: record.range.lowerBound, on: disk))
            }
            visit(record, event)
        }
    }
}

extension Event {
    /// A record's event, which a seal or a gap does not have. Nil if this version cannot read the record.
    static func inRecord(_ line: [UInt8], withDetails: Bool) -> Event?? {
        guard let json = try? JSON(parsing: line) else { return nil }
        if let event = Event(record: json, withDetails: withDetails) { return event }
        return json["event"] == nil && (json["seal"] ?? json["gap"]) != nil ? .some(nil) : nil
    }
}

extension Payload {
    init(_ record: EventRecord) { self.init(JSONWriter.object(record.writeMembers)) }

    /// For what a restore or a repair writes, which has no stamp.
    init(_ event: Event) { self.init(EventRecord(event, stamp: nil)) }
}
