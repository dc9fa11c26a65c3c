import CupcakeCore
import CupcakeProtocol
import JSON

/// The handovers and zones in the settings' `shop`.
extension DeliveryRules {
    mutating func read(_ fields: inout Fields) {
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
