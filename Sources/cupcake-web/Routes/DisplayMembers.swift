import CupcakeClient

// What the gateway adds to the daemon's replies, so that pages and apps need no tables of currencies and postal codes.
// A browser's own number of decimals would not do: it comes from CLDR, which differs from ISO 4217 for some currencies.

private func currencyDecimals(_ code: String) -> JSONMember { JSONMember("currencyDecimals", Currency(code).decimals) }

/// A list or a report can span a change of the shop's currency.
private func decimals(of codes: [String]) -> JSONMember {
    JSONMember("decimalsByCurrency", Dictionary(uniqueKeysWithValues: Set(codes).map { ($0, Currency($0).decimals) }))
}

extension Menu {
    var displayMembers: [JSONMember] { [currencyDecimals(currency)] }
}

extension Quote {
    var displayMembers: [JSONMember] { [currencyDecimals(currency)] }
}

extension Order {
    var displayMembers: [JSONMember] { [currencyDecimals(currency), JSONMember("displayZip", displayZip)] }
}

extension OrderPage {
    var displayMembers: [JSONMember] {
        [JSONMember("displayZips", orders.map(\.displayZip)), decimals(of: orders.map(\.currency))]
    }
}

extension Report {
    var displayMembers: [JSONMember] { [decimals(of: days.map(\.currency) + payments.map(\.currency))] }
}
