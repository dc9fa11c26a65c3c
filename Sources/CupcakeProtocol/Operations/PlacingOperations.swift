import CupcakeValues
import JSON

package struct QuoteOrder: Operation {
    package typealias Reply = Quote

    package static let name = OperationName.orderQuote
    package static let permission = Permission.order
    package static let workload = Workload.read

    package let order: OrderArgument
    /// Only its purpose and override count.
    package private(set) var options: PlacingOptions

    package init(_ order: OrderArgument, options: PlacingOptions) {
        self.order = order
        self.options = options
    }

    package init?(_ reader: inout RequestReader) {
        options = reader.placingOptions()
        // A quote for a backdated order is a trial of placing it, so it needs the address too.
        if reader.fields.optional("complete") != true, options.purpose == .order { options.purpose = .quote }
        guard let order = reader.order() else { return nil }
        self.order = order
    }

    package func furtherNeeds(of caller: String) -> FurtherNeeds? {
        order.furtherNeeds(with: options)
    }

    package func writeArguments(to writer: inout JSONWriter) {
        writer.member("complete", options.purpose == .quote ? nil : true)
        options.writeMembers(to: &writer)
        order.write("order", to: &writer)
    }
}

extension Quote: ReplyBody {}

package struct PlaceOrder: Operation {
    package typealias Reply = OrderReply

    package static let name = OperationName.orderPlace
    package static let permission = Permission.order
    package static let workload = Workload.change

    package let order: OrderArgument
    package let key: String?
    package private(set) var options: PlacingOptions

    package init(_ order: OrderArgument, key: String?, options: PlacingOptions) {
        self.order = order
        self.key = key
        self.options = options
    }

    package init?(_ reader: inout RequestReader) {
        let isBareOrder = reader.operationName == nil
        options = isBareOrder ? PlacingOptions() : reader.placingOptions()
        key = reader.key()
        options.expectedTotalCents = reader.fields.optional("expectedTotalCents")
        options.isImported = !isBareOrder && reader.fields.optional("imported") == true
        guard let order = reader.order() else { return nil }
        self.order = order
    }

    package func furtherNeeds(of caller: String) -> FurtherNeeds? {
        order.furtherNeeds(with: options)
    }

    package func writeArguments(to writer: inout JSONWriter) {
        writer.member("key", key)
        writer.member("expectedTotalCents", options.expectedTotalCents)
        writer.member("imported", options.isImported ? true : nil)
        options.writeMembers(to: &writer)
        order.write("order", to: &writer)
    }
}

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

extension RequestReader {
    fileprivate mutating func placingOptions() -> PlacingOptions {
        var options = PlacingOptions()
        if fields.optional("backdated") == true { options.purpose = .backdatedOrder }
        options.isOverride = fields.optional("override") == true
        return options
    }
}

extension PlacingOptions {
    fileprivate func writeMembers(to writer: inout JSONWriter) {
        writer.member("backdated", purpose == .backdatedOrder ? true : nil)
        writer.member("override", isOverride ? true : nil)
    }
}

extension OrderArgument {
    fileprivate func furtherNeeds(with options: PlacingOptions) -> FurtherNeeds? {
        let isException = options.purpose == .backdatedOrder || options.isOverride || options.isImported
        return FurtherNeeds(
            [.makeExceptions: isException || form.needsStaff],
            refusal:
                "only staff may import or backdate an order, override the shop's rules, give a discount or price a custom item"
        )
    }
}
