import Arguments
import CupcakeClient

/// Completes an order at the terminal. The daemon says what is missing or wrong, so the rules are not repeated here.
struct OrderInterview {
    /// A part of the order that can be asked for.
    private enum Topic {
        case items, handover, day, slot
        case text(OrderOptions.TextField)

        static let all = [items, handover, day, slot] + OrderOptions.texts.map(Topic.text)

        var field: OrderField {
            switch self {
            case .items: .items
            case .handover: .handover
            case .day: .dueDate
            case .slot: .slot
            case .text(let text): text.field
            }
        }

        /// The word that a person types to change this part.
        var name: String {
            switch self {
            case .items, .handover, .slot: field.description
            case .day: "day"
            case .text(let text): text.label.lowercased()
            }
        }

        func isSubject(of fault: FieldFault) -> Bool {
            field == .items ? fault.isAboutItems : fault.field == field.description
        }
    }

    private static let address: [OrderField] = [.streetAddress, .city, .zip, .country]

    private(set) var draft: GivenOrder
    private let session: Session
    private let prompt: Prompt
    private let itemQuestions: ItemQuestions
    private let scheduleQuestions: ScheduleQuestions

    init(_ draft: GivenOrder, session: Session, prompt: Prompt) async throws {
        self.draft = draft
        self.session = session
        self.prompt = prompt
        itemQuestions = ItemQuestions(
            menu: try await session.fetch(.menu), prompt: prompt, isOverride: draft.isOverride)
        scheduleQuestions = ScheduleQuestions(shop: try await session.fetch(.shop), session: session, prompt: prompt)
    }

    /// If the options had no items, asks for everything that they leave open, and checks each answer as it comes.
    mutating func begin() async throws {
        guard draft.lacksItems else { return }
        for topic in Topic.all where isOpen(topic) {
            try await ask(topic)
            let askedSoFar = Topic.all.prefix { $0.field != topic.field } + [topic]
            while let fault = try await quote(complete: false).refusal?.fields.first(where: { fault in
                askedSoFar.contains { $0.isSubject(of: fault) } && !dependsOnLaterAnswer(fault)
            }) {
                try await correct(fault)
            }
        }
    }

    /// Asks until the daemon would accept the order and the person has agreed to it, and returns its quote.
    ///
    /// Returns nil if the quote is refused but the order may be a retry, which only placing it can show.
    mutating func confirmedQuote(mayBeRetry: Bool) async throws -> Quote? {
        while true {
            let reply = try await quote(complete: true)
            guard let refusal = reply.refusal else {
                let quote = try reply.value
                Screen.error.say([""] + readBack(quote) + [""])
                if try await acceptsClashes(of: quote), try await agreesOrChanges() { return quote }
                continue
            }
            // If the order is already placed, it may itself have filled its day. Its key must still find it.
            if mayBeRetry, !refusal.fields.isEmpty, refusal.fields.allSatisfy({ $0.code != "required" }) { return nil }
            let faults = Topic.all.compactMap { refusal.fields.first(where: $0.isSubject) }
            guard draft.saved == nil, let fault = faults.first else { throw CommandError(refusal, json: reply.json) }
            try await correct(fault)
        }
    }

    /// Whether the order would still be placed as this quote shows it.
    func isCurrent(_ shown: Quote) async throws -> Bool {
        let reply = try await quote(complete: true)
        return try reply.refusal == nil && reply.value == shown
    }

    private func quote(complete: Bool) async throws -> Reply<Quote> {
        try await session.client.reply(to: .quote(draft.order, complete: complete, override: draft.isOverride))
    }

    // MARK: Questions

    private var handover: Handover { draft.fields.handover ?? scheduleQuestions.shop.handovers.first ?? .delivery }

    /// Whether the topic still has to be asked about, in an order that is taken on the phone.
    private func isOpen(_ topic: Topic) -> Bool {
        switch topic {
        case .items: true
        case .handover: draft.fields.handover == nil && scheduleQuestions.shop.handovers.count > 1
        case .day: draft.fields.dueDate == nil
        case .slot: draft.fields.slot == nil
        case .text(let text):
            draft.fields[keyPath: text.path] == nil && ![.country, .staffNote].contains(text.field)
                && (handover == .delivery || !Self.address.contains(text.field))
        }
    }

    /// Whether a flavor is in season cannot be told until the day is known.
    private func dependsOnLaterAnswer(_ fault: FieldFault) -> Bool {
        fault.isAboutName && fault.code == "not_offered" && draft.fields.dueDate == nil
    }

    private mutating func ask(_ topic: Topic) async throws {
        switch topic {
        case .items:
            draft.fields.items = try itemQuestions.items()
        case .handover:
            draft.fields.handover = try scheduleQuestions.handover()
        case .day:
            draft.fields.dueDate = try await scheduleQuestions.day(for: handover)
        case .slot:
            draft.fields.slot = try await scheduleQuestions.slot(for: handover, on: draft.fields.dueDate)
        case .text(let text):
            let isRequired = text.field == .name || scheduleQuestions.shop.requiredContact.contains("\(text.field)")
            let answer = try prompt.ask("\(text.label):") { answer in
                guard !answer.isEmpty || !isRequired || draft.isOverride else {
                    throw UsageError("\(text.label): is required")
                }
                return answer
            }
            draft.fields[keyPath: text.path] = answer.isEmpty ? nil : answer
        }
    }

    /// Asks again for the part that a fault is about. The fault is shown, unless the part is merely missing.
    private mutating func correct(_ fault: FieldFault) async throws {
        guard let topic = Topic.all.first(where: { $0.isSubject(of: fault) }) else { return }
        if let problem = problem(with: topic, fault) { prompt.object(problem) }
        if try await switchesToPickup(after: fault) { return }
        if case .items = topic { return try await correctItems(fault) }
        try await ask(topic)
        // A day may have no slot left, so the day is asked for again when the slot cannot be mended.
        if case .slot = topic, draft.fields.slot == nil {
            try await ask(.day)
            try await ask(.slot)
        }
    }

    private func problem(with topic: Topic, _ fault: FieldFault) -> String? {
        guard fault.code != "required" else { return nil }
        if topic.field == .items, fault.lastKey == "message" { return "The message \(fault.message)" }
        return topic.field == .items ? fault.message.withCapital : "\(topic.name.withCapital): \(fault.message)"
    }

    /// Offers pickup for an order that the shop will not deliver. Returns whether that was chosen.
    private mutating func switchesToPickup(after fault: FieldFault) async throws -> Bool {
        guard ["outside_zone", "below_minimum"].contains(fault.code),
            scheduleQuestions.shop.handovers.contains(.pickup), try prompt.confirm("Make it a pickup?")
        else { return false }
        draft.fields.handover = .pickup
        for text in OrderOptions.texts where Self.address.contains(text.field) {
            draft.fields[keyPath: text.path] = nil
        }
        try await ask(.slot)
        return true
    }

    private mutating func correctItems(_ fault: FieldFault) async throws {
        guard let items = draft.fields.items else {
            if fault.isAboutName {
                draft.cakes.flavor = try itemQuestions.flavor()
            } else {
                draft.cakes.quantity = try itemQuestions.quantity()
            }
            return
        }
        guard let index = fault.itemIndex, items.indices.contains(index) else { return try await ask(.items) }
        if fault.code == "required", let chosen = try itemQuestions.withMissingChoices(items[index]) {
            draft.fields.items?[index] = chosen
        } else {
            try replaceItem(at: index)
        }
    }

    private mutating func replaceItem(at index: Int) throws {
        var items = draft.fields.items ?? []
        items.replaceSubrange(index...index, with: [try itemQuestions.replacement(forItemAt: index)].compactMap(\.self))
        draft.fields.items = try items.isEmpty ? itemQuestions.items() : items
    }

    // MARK: Reading back

    private func readBack(_ quote: Quote) -> [Line] {
        var customer = CustomerDetails()
        for text in OrderOptions.texts { customer[text.field] = draft.fields[keyPath: text.path] }
        return quote.details(for: customer)
    }

    /// Puts a clash to the person, apart from the order as a whole. Returns false once the items have been changed.
    private mutating func acceptsClashes(of quote: Quote) async throws -> Bool {
        guard let clash = quote.clashes.first else { return true }
        if try prompt.confirm("The allergies name something in this order. Does the customer want it all the same?") {
            return true
        }
        guard draft.saved == nil else { throw CommandError(.refused, "nothing was ordered") }
        if draft.fields.items == nil { try await ask(.items) } else { try replaceItem(at: clash.item) }
        return false
    }

    /// Returns true for yes. Returns false once a part has been changed, and throws for no.
    private mutating func agreesOrChanges() async throws -> Bool {
        let topics = draft.saved == nil ? Topic.all : []
        let question = topics.isEmpty ? "Place this order? [y/N]" : "Place this order? [y/N, or what to change]"
        let change: Topic? = try prompt.ask(Line(question)) { answer in
            let answer = answer.lowercased()
            if ["y", "yes"].contains(answer) { return nil }
            if ["", "n", "no"].contains(answer) { throw CommandError(.refused, "nothing was ordered") }
            if let topic = topics.first(where: { $0.name.hasPrefix(answer) }) { return topic }
            throw UsageError("Answer \(listed(["y", "n"] + topics.map(\.name), with: "or")).")
        }
        guard let change else { return true }
        try await ask(change)
        if change.field == .handover || change.field == .dueDate { try await ask(.slot) }
        return false
    }
}
