import CupcakeCore
import CupcakeProtocol
import JSON
import Posix

/// The settings' `shop`.
extension Settings {
    mutating func readShop(_ fields: inout Fields) {
        presentation.read(&fields)
        delivery.read(&fields)
        schedule.read(&fields, offering: delivery.offeredHandovers)
        tax.deliveryClass = fields.taxClass("deliveryTaxClass", among: tax)
        requiredContact =
            fields.choices("requiredContact", among: ["phone", "email"])?.compactMap(OrderField.init(key:)) ?? []
    }
}

extension ShopInfo {
    fileprivate mutating func read(_ fields: inout Fields) {
        name = fields.text("name") ?? name
        phone = fields.text("phone")
        email = fields.text("email")
        if let email, EmailAddress(email) == nil {
            fields.fault("email", .badFormat, "must be \(EmailAddress.expectation)")
        }
        address = fields.text("address", limit: 500, keepingLineBreaks: true)
        taxNumber = fields.text("taxNumber", limit: 50)
        paymentNote = fields.text("paymentNote", limit: 1000, keepingLineBreaks: true)
        pages = fields.choices("pages", among: pages) ?? pages
        timeZone = fields.text("timeZone")
        if let timeZone, !LocalTime.isZoneName(timeZone) {
            let advice = "name one such as Europe/London, and make sure that the package tzdata is installed"
            fields.fault("timeZone", .unknownValue, "\"\(timeZone)\" is an unknown time zone; \(advice)")
        }
    }
}

extension DeliveryRules {
    fileprivate mutating func read(_ fields: inout Fields) {
        if let names = fields.choices("handovers", among: Handover.allCases.map(\.rawValue)) {
            let named = names.compactMap(Handover.init(rawValue:))
            if named.isEmpty {
                fields.fault("handovers", .required, "must have delivery, pickup or both")
            } else {
                offeredHandovers = named
            }
        }
        feeCents = fields.cents("deliveryFeeCents") ?? 0
        guard let listed = fields.raw("deliveryZones") else { return }
        guard let entries = listed.array else {
            return fields.fault("deliveryZones", .wrongType, "must be a list in [ ]")
        }
        for (index, entry) in entries.enumerated() {
            for var zone in Self.zones(&fields, in: entry, at: "deliveryZones[\(index)]") {
                zone.terms.number = index
                zones.append(zone)
            }
        }
        if defaultCountry == nil, zones.contains(where: \.looksBritish) {
            fields.fault(
                "deliveryZones", .disagreement,
                "has a zone shaped like a UK postcode; set orders.defaultCountry, or end the zone with * to take every code that starts so"
            )
        }
        if zones.count > Self.mostZones {
            fields.fault("deliveryZones", .outOfRange, "must hold at most \(Self.mostZones) zones")
        }
    }

    /// An entry is one zone as text, or an object that gives several their own fee and minimum.
    private static func zones(_ fields: inout Fields, in entry: JSON, at key: String) -> [DeliveryZone] {
        if let text = entry.string { return zone(&fields, from: text, at: key).map { [$0] } ?? [] }
        guard entry.kind == .object else {
            fields.fault(key, .wrongType, "must be text in double quotes, or an object with codes")
            return []
        }
        return fields.nested(entry, at: key) { fields in
            let codes: [String] = fields.required("codes") ?? []
            if codes.isEmpty { fields.fault("codes", .required, "must name at least one zone") }
            let fee = fields.cents("feeCents")
            let minimum = fields.cents("minimumCents")
            fields.refuseUnknownKeys()
            return codes.compactMap {
                var zone = zone(&fields, from: $0, at: "codes")
                zone?.terms.feeCents = fee
                zone?.terms.minimumCents = minimum
                return zone
            }
        } ?? []
    }

    private static func zone(_ fields: inout Fields, from text: String, at key: String) -> DeliveryZone? {
        let zone = DeliveryZone(text)
        if zone == nil {
            fields.fault(
                key, .badFormat,
                "\"\(Text.excerpt(text))\" is blank or no zone; write one such as SW1, NG1* or 01101...01109, lowest first"
            )
        }
        return zone
    }
}
