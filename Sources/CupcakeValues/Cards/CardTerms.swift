import JSON

/// What a gateway's Stripe key can take.
package struct CardTerms: Equatable, Sendable {
    /// False for a test key.
    package let isLive: Bool
    /// The smallest payment in each currency that can be taken.
    package let leastCents: [String: Int]
    package let mostCents: Int

    package init(isLive: Bool, leastCents: [String: Int], mostCents: Int) {
        self.isLive = isLive
        self.leastCents = leastCents
        self.mostCents = mostCents
    }
}

extension CardTerms: JSONReadable {
    package static var expectation: String { "an object with live, leastCents and mostCents" }

    package init?(json: JSON) {
        guard let isLive = json["live"]?.bool, let members = json["leastCents"]?.members,
            let most = json.cents("mostCents")
        else { return nil }
        var least: [String: Int] = [:]
        for (key, value) in members {
            guard let code = key.string, code.utf8.count == 3, let cents = value.cents, cents > 0, cents <= most else {
                return nil
            }
            least[code] = cents
        }
        self.init(isLive: isLive, leastCents: least, mostCents: most)
    }

    package func writeMembers(to writer: inout JSONWriter) {
        writer.member("live", isLive)
        writer.object("leastCents") { writer in
            for (code, cents) in leastCents.sorted(by: <) {
                writer.key(text: code)
                writer.value(cents)
            }
        }
        writer.member("mostCents", mostCents)
    }
}
