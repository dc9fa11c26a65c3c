/// How orders reach their customers: which handovers the shop offers, where it delivers, and for what fee.
package struct DeliveryRules: Equatable, Sendable {
    package static let mostZones = 10_000

    /// Never empty. The first is the default for an order without a street.
    package var offeredHandovers = [Handover.delivery]
    /// The country of an order that names none.
    package var defaultCountry: String?
    /// With none, the shop delivers anywhere.
    package var zones: [DeliveryZone] = []
    /// The fee where a zone has none of its own.
    package var feeCents = 0

    package init() {}

    /// Checks the address, and returns its zone's terms. It gains the default country, and with a country its zip is
    /// put in capitals. Unless it `isRequired` for a delivery, only what is there is checked.
    func check(_ details: inout CustomerDetails, for handover: Handover, isRequired: Bool, faults: inout Faults)
        -> DeliveryZone.Terms?
    {
        let isDelivery = handover == .delivery
        guard isDelivery || details.has(.zip) || details.has(.country) else { return nil }
        let isCountryUsable = !faults.has(.country)
        if isCountryUsable, !details.has(.country), let defaultCountry { details[.country] = defaultCountry }
        let region = details[.country].flatMap(Region.init)
        if details.has(.country), region == nil { faults.add(OrderField.country, .unknownValue, Region.codeRule) }

        func require(_ field: OrderField) {
            if isRequired, isDelivery, !details.has(field) {
                faults.add(field, .required, "is required and must not be blank")
            }
        }
        // With an unusable country nobody can say whether a zip or a city is needed.
        let isCountryAbsent = !faults.has(.country)
        require(.streetAddress)
        if region?.needsCity ?? isCountryAbsent { require(.city) }
        if region?.needsZip ?? isCountryAbsent || !zones.isEmpty && faults.appliesRules { require(.zip) }

        if let region, let zip = details[.zip]?.uppercased() {
            details[.zip] = zip
            if !region.accepts(zip: zip) { faults.add(OrderField.zip, .badFormat, region.zipRule) }
        }
        guard isDelivery, !zones.isEmpty, details.has(.zip) else { return nil }
        let terms = terms(for: details)
        if terms == nil {
            faults.addUnlessOverridden(
                OrderField.zip, .outsideZone, "is outside the delivery area; \(area(for: details))")
        }
        return terms
    }

    /// The terms of the most specific zone that has the address.
    func terms(for details: CustomerDetails) -> DeliveryZone.Terms? {
        guard !zones.isEmpty, !isAbroad(details) else { return nil }
        let code = Self.postalCode(of: details)
        return zones.lazy.filter { $0.contains(code) }.min { $0.isMoreSpecific(than: $1) }?.terms
    }

    private func isAbroad(_ details: CustomerDetails) -> Bool {
        defaultCountry != nil && details.has(.country) && details[.country] != defaultCountry
    }

    private static func postalCode(of details: CustomerDetails) -> PostalCode {
        PostalCode(details[.zip] ?? "", country: details[.country])
    }

    private func area(for details: CustomerDetails) -> String {
        let pickup = offeredHandovers.contains(.pickup) ? "; or choose pickup" : ""
        if let defaultCountry, isAbroad(details) { return "the shop delivers only within \(defaultCountry)\(pickup)" }
        let code = Self.postalCode(of: details)
        let names = Text.list(zones.lazy.map { $0.name(for: code) })
        return "the shop delivers to \(code.british == nil ? "codes that start with " : "")\(names)\(pickup)"
    }
}
