import CupcakeCore
import JSON

extension CardEntry {
    init?(record: JSON) {
        guard let number = record.orderNumber, let transfers: [CardTransfer] = record.read("transfers"),
            !transfers.isEmpty, let day = record.entryDay, let cents = record["cents"].map(\.int) ?? 0,
            cents.magnitude <= Menu.largestTotalCents
        else { return nil }
        self.init(number: number, transfers: transfers, movedCents: cents, day: day, key: record.read("key"))
    }

    func writeRecord(to writer: inout JSONWriter) {
        writer.member("number", number)
        writer.member("key", key)
        writer.member("cents", unlessZero: movedCents)
        writer.member("day", day)
        writer.objects("transfers", transfers) { $1.writeMembers(to: &$0) }
    }
}

extension CardsEvent {
    enum Name: String {
        case cardsOffered, cardsSwept, cardStrayed, cardsUnfinished
    }

    init?(record: JSON, named name: Name) {
        switch name {
        case .cardsOffered:
            let terms: CardTerms? = record.read("terms")
            guard let shopID = record["shop"]?.string, terms != nil || record["terms"] == nil else { return nil }
            self = .offered(terms, shopID: shopID)
        case .cardsSwept:
            guard let time: Timestamp = record.read("until") else { return nil }
            self = .swept(time)
        case .cardStrayed:
            guard let transfer: CardTransfer = record.read("transfer") else { return nil }
            self = .strayed(transfer)
        case .cardsUnfinished:
            guard let number = record.orderNumber, let transfers: [CardTransfer] = record.read("transfers") else {
                return nil
            }
            var state = Cards.Unfinished()
            state.hold = Prepayment(in: record)
            state.couldNotPay = record["couldNotPay"] != nil
            state.transfers = transfers
            self = .unfinished(number: number, state)
        }
    }

    func writeRecord(to writer: inout JSONWriter) {
        switch self {
        case .offered(let terms, let shopID):
            writer.event(Name.cardsOffered)
            writer.member("shop", shopID)
            if let terms { writer.object("terms", terms.writeMembers) }
        case .swept(let time):
            writer.event(Name.cardsSwept)
            writer.member("until", time)
        case .strayed(let transfer):
            writer.event(Name.cardStrayed)
            writer.object("transfer", transfer.writeMembers)
        case .unfinished(let number, let state):
            writer.event(Name.cardsUnfinished)
            writer.member("number", number)
            state.hold?.writeMembers(to: &writer)
            writer.member("couldNotPay", state.couldNotPay ? true : nil)
            writer.objects("transfers", state.transfers) { $1.writeMembers(to: &$0) }
        }
    }
}
