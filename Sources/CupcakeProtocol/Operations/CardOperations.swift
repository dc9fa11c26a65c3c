import CupcakeValues
import JSON

// A gateway uses these to take cards. It speaks to Stripe, and the daemon decides and remembers.

/// Gives the one payment that is open for an order, and opens it if there is none.
package struct OpenCheckout: Operation {
    package static let name = OperationName.cardsCheckout
    package static let permission = Permission.takeCards
    package static let workload = Workload.change

    package let order: OrderReference
    package let isForAll: Bool
    package let isLive: Bool
    package let returnURL: String

    package init(_ order: OrderReference, isForAll: Bool, isLive: Bool, returnURL: String) {
        self.order = order
        self.isForAll = isForAll
        self.isLive = isLive
        self.returnURL = returnURL
    }

    package init?(_ reader: inout RequestReader) {
        let order: OrderReference? = reader.fields.required("order")
        let isForAll = reader.fields.optional("all") == true
        let isLive: Bool? = reader.fields.required("live")
        let url = reader.fields.text("returnUrl", limit: CardTransfer.longestText / 4, required: true)
        guard let order, let isLive, let url else { return nil }
        self.init(order, isForAll: isForAll, isLive: isLive, returnURL: url)
    }

    package func writeArguments(to writer: inout JSONWriter) {
        writer.member("order", order)
        writer.member("all", isForAll ? true : nil)
        writer.member("live", isLive)
        writer.member("returnUrl", returnURL)
    }

    package struct Reply: ReplyBody {
        package let payment: CardTransfer
        package let origin: CardOrigin

        package init(payment: CardTransfer, origin: CardOrigin) {
            self.payment = payment
            self.origin = origin
        }

        package init?(json: JSON) {
            guard let payment: CardTransfer = json.read("payment"), let origin: CardOrigin = json.read("origin") else {
                return nil
            }
            self.init(payment: payment, origin: origin)
        }

        package func writeMembers(to writer: inout JSONWriter) {
            writer.object("payment", payment.writeMembers)
            writer.object("origin", origin.writeMembers)
        }
    }
}

/// Which order a payment is for. Stripe keeps this with the payment, so that its order is found even after a restore.
package struct CardOrigin: JSONReadable, Sendable {
    package static var expectation: String { "an object with an order's number, and perhaps shop and tag" }

    package let number: Int
    package let shopID: String?
    /// A hash of the order's id, which does not give the id away.
    package let tag: String?

    /// The number is enough for a transfer that the order already has.
    package init(number: Int, shopID: String? = nil, tag: String? = nil) {
        self.number = number
        self.shopID = shopID
        self.tag = tag
    }

    package init?(json: JSON) {
        guard let number: Int = json.read("number") else { return nil }
        self.init(number: number, shopID: json["shop"]?.string, tag: json["tag"]?.string)
    }

    package func writeMembers(to writer: inout JSONWriter) {
        writer.member("number", number)
        writer.member("shop", shopID)
        writer.member("tag", tag)
    }
}

/// Tells the daemon what has become of a payment, a refund or a dispute. Repeating it changes nothing.
package struct RecordCard: Operation {
    package static let name = OperationName.cardsRecord
    package static let permission = Permission.takeCards
    package static let workload = Workload.change

    package let origin: CardOrigin
    package let transfer: CardTransfer

    package init(_ transfer: CardTransfer, for origin: CardOrigin) {
        self.origin = origin
        self.transfer = transfer
    }

    package init?(_ reader: inout RequestReader) {
        let origin: CardOrigin? = reader.fields.required("origin")
        let transfer: CardTransfer? = reader.fields.required("transfer")
        if let transfer, transfer.state == .succeeded, transfer.stripeID == nil || transfer.paymentID == nil {
            reader.fields.fault("transfer", .required, "must have stripeId and paymentId once it has succeeded")
        }
        guard let origin, let transfer else { return nil }
        self.init(transfer, for: origin)
    }

    package func writeArguments(to writer: inout JSONWriter) {
        writer.object("origin", origin.writeMembers)
        writer.object("transfer", transfer.writeMembers)
    }

    package struct Reply: ReplyBody {
        /// The ids of the order's transfers that Stripe is still to be asked for.
        package let unsent: [String]

        package init(unsent: [String]) { self.unsent = unsent }

        package init?(json: JSON) {
            guard let ids: [String] = json.read("unsent") else { return nil }
            self.init(unsent: ids)
        }

        package func writeMembers(to writer: inout JSONWriter) { writer.member("unsent", unsent) }
    }
}

/// Says that a gateway takes cards, and how it is getting on with Stripe. The reply is what it should do next.
package struct GetCardWork: Operation {
    package static let name = OperationName.cardsWork
    package static let permission = Permission.takeCards
    package static let workload = Workload.change

    /// A random name for this run of the gateway.
    package let gateway: String
    /// Nil if Stripe has not accepted its key.
    package var terms: CardTerms?
    /// What is wrong between it and Stripe.
    package var problem: String?
    /// The most transfers that it can take on.
    package var limit = 0
    /// Whether it is still at work on a sweep.
    package var isSweeping = false
    /// The `until` of the sweep that it has just finished.
    package var swept: Timestamp?

    package init(gateway: String) { self.gateway = gateway }

    package init?(_ reader: inout RequestReader) {
        let gateway = reader.fields.text("gateway", required: true)
        terms = reader.fields.optional("terms")
        problem = reader.fields.text("problem", limit: 500)
        limit = reader.fields.number("limit", in: 0...100) ?? 0
        isSweeping = reader.fields.optional("sweeping") == true
        swept = reader.fields.optional("swept")
        guard let gateway else { return nil }
        self.gateway = gateway
    }

    package func writeArguments(to writer: inout JSONWriter) {
        writer.member("gateway", gateway)
        if let terms { writer.object("terms", terms.writeMembers) }
        writer.member("problem", problem)
        writer.member("limit", limit)
        writer.member("sweeping", isSweeping ? true : nil)
        writer.member("swept", swept?.description)
    }

    package struct Reply: ReplyBody {
        /// The pending transfers that are due to be sent, closed or looked at.
        package var transfers: [(number: Int, transfer: CardTransfer)] = []
        /// The time in which to look for whatever else has happened at Stripe, if that is due.
        package var sweep: (since: Timestamp, until: Timestamp)?

        package init() {}

        package init?(json: JSON) {
            let list = json["transfers"]?.all { item in
                item["number"]?.int.flatMap { number in CardTransfer(json: item).map { (number, $0) } }
            }
            guard let list else { return nil }
            transfers = list
            if let since: Timestamp = json["sweep"]?.read("since"), let until: Timestamp = json["sweep"]?.read("until")
            {
                sweep = (since, until)
            }
        }

        package func writeMembers(to writer: inout JSONWriter) {
            writer.objects("transfers", transfers) { writer, item in
                writer.member("number", item.number)
                item.transfer.writeMembers(to: &writer)
            }
            guard let sweep else { return }
            writer.object("sweep") {
                $0.member("since", sweep.since)
                $0.member("until", sweep.until)
            }
        }
    }
}
