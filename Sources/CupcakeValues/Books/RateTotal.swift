import JSON

/// Sales at one rate of tax, or those that bear none. Every amount is in the currency's smallest unit.
public struct RateTotal: Equatable, Sendable {
    /// The tax, such as `VAT`. Nil for sales that bear no tax.
    public let name: String?
    /// Its rate.
    public let percent: Percent
    /// The sales that bear it, without any tax.
    public package(set) var netCents = 0
    /// The tax on them.
    public package(set) var taxCents = 0
    /// The net and the tax. Where several taxes are charged on one net, only the first has that net here, so the
    /// gross amounts always add up to the sales.
    public package(set) var grossCents = 0

    package init(name: String?, percent: Percent) {
        self.name = name
        self.percent = percent
    }

    package init(untaxedCents: Int) {
        self.init(name: nil, percent: Percent(millionths: 0))
        netCents = untaxedCents
        grossCents = untaxedCents
    }
}

extension RateTotal {
    package init?(json: JSON) {
        guard let percent: Percent = json.read("percent"), let net = json["netCents"]?.int,
            let tax = json["taxCents"]?.int, let gross = json["grossCents"]?.int
        else { return nil }
        self.init(name: json["name"]?.string, percent: percent)
        (netCents, taxCents, grossCents) = (net, tax, gross)
    }

    package func writeMembers(to writer: inout JSONWriter) {
        writer.member("name", name)
        writer.member("percent", percent)
        writer.member("netCents", netCents)
        writer.member("taxCents", taxCents)
        writer.member("grossCents", grossCents)
    }
}
