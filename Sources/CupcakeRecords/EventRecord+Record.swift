import CupcakeCore
import JSON

extension EventRecord {
    /// Nil for what this version cannot have written.
    package init?(json: JSON, withDetails: Bool = true) {
        guard let event = Event(record: json, withDetails: withDetails) else { return nil }
        var stamp: Stamp?
        if let by = json["by"]?.string, let at = event.placedAt ?? json.read("at") {
            stamp = Stamp(at: at, by: by, isByCustomer: json["byCustomer"] != nil)
            stamp?.isOverride = json["override"] != nil
            stamp?.approvedBy = json["approvedBy"]?.string
            if event.placedAt == nil { stamp?.confirmsOrder = json["confirms"] != nil }
        }
        self.init(event, stamp: stamp)
    }

    package func writeMembers(to writer: inout JSONWriter) {
        event.writeRecord(to: &writer)
        guard let stamp else { return }
        if event.placedAt == nil { writer.member("at", stamp.at) }
        writer.member("by", stamp.by)
        writer.member("approvedBy", stamp.approvedBy)
        writer.member("byCustomer", stamp.isByCustomer ? true : nil)
        writer.member("override", stamp.isOverride ? true : nil)
        writer.member("confirms", stamp.confirmsOrder ? true : nil)
    }
}
