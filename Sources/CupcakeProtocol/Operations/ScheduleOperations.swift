import CupcakeValues
import JSON

package struct ListSlots: Operation {
    package static let name = OperationName.slotsList
    package static let permission = Permission.browse
    package static let workload = Workload.read

    package let handover: Handover?
    package let since: Day?
    package let until: Day?

    package init(for handover: Handover?, since: Day?, until: Day?) {
        self.handover = handover
        self.since = since
        self.until = until
    }

    package init?(_ reader: inout RequestReader) {
        self.init(
            for: reader.fields.optional("handover"), since: reader.fields.optional("since"),
            until: reader.fields.optional("until"))
    }

    package func writeArguments(to writer: inout JSONWriter) {
        writer.member("handover", handover?.rawValue)
        writer.member("since", since?.description)
        writer.member("until", until?.description)
    }

    package struct Reply: ReplyBody {
        package let slots: [Slot]

        package init(_ slots: [Slot]) { self.slots = slots }

        package init?(json: JSON) {
            let slots = json["slots"]?.all { json -> Slot? in
                guard let day: Day = json.read("day"), let from: TimeOfDay = json.read("from"),
                    let until: TimeOfDay = json.read("until")
                else { return nil }
                return Slot(day: day, from: from, until: until, free: json["free"]?.int)
            }
            guard let slots else { return nil }
            self.slots = slots
        }

        package func writeMembers(to writer: inout JSONWriter) {
            writer.objects("slots", slots) { writer, slot in
                writer.member("day", slot.day)
                writer.member("from", slot.from.description)
                writer.member("until", slot.until.description)
                writer.member("free", orNull: slot.free)
            }
        }
    }
}

package struct ListDays: Operation {
    package static let name = OperationName.daysList
    package static let permission = Permission.browse
    package static let workload = Workload.read

    package let since: Day?
    package let until: Day?

    package init(since: Day?, until: Day?) {
        self.since = since
        self.until = until
    }

    package init?(_ reader: inout RequestReader) {
        self.init(since: reader.fields.optional("since"), until: reader.fields.optional("until"))
    }

    package func writeArguments(to writer: inout JSONWriter) {
        ListSlots(for: nil, since: since, until: until).writeArguments(to: &writer)
    }

    package struct Reply: ReplyBody {
        package let days: [DaySummary]

        package init(_ days: [DaySummary]) { self.days = days }

        package init?(json: JSON) {
            guard let days = json["days"]?.all(DaySummary.init(json:)) else { return nil }
            self.days = days
        }

        package func writeMembers(to writer: inout JSONWriter) {
            writer.objects("days", days) { $1.writeMembers(to: &$0) }
        }
    }
}
