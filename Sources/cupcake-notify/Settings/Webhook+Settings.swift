import CupcakeProtocol
import CupcakeValues
import Curl

extension Webhook {
    private static let longestName = 50

    /// Reads one of `webhooks`.
    init?(_ fields: inout Fields, in directory: String) {
        let rule = "1 to \(Self.longestName) characters without /, other than email and email-staff"
        let name = fields.value("name", rule, required: true) {
            $0.unicodeScalars.count <= Self.longestName && Text.isName($0) && Audience(rawValue: $0) == nil ? $0 : nil
        }
        let server = fields.server(schemes: ["https", "http"], in: directory, usualTimeoutSeconds: 30)
        if server?.url.scheme == "http", server?.caFile != nil {
            fields.fault("caFile", .disagreement, "is not used without TLS; use https://, or leave it out")
        }
        let keys = Self.readKeys(from: &fields, in: directory)
        let kinds = Self.readKinds(from: &fields)
        let includesOrder = fields.optional("includeOrder") ?? false
        guard let name, let server else { return nil }
        self.init(name: name, receiver: Connections(to: server), keys: keys, kinds: kinds, includesOrder: includesOrder)
    }

    private static func readKeys(from fields: inout Fields, in directory: String) -> [SigningKey] {
        guard let file = fields.file("secretFile", in: directory, limit: 1024, required: true) else { return [] }
        let words = file.text.split(whereSeparator: \.isWhitespace)
        let keys = words.compactMap(SigningKey.init)
        if keys.isEmpty || keys.count < words.count {
            fields.fault(
                "secretFile", .badFormat,
                "must hold whsec_ and at least \(SigningKey.fewestBytes) bytes in base64; "
                    + #"make one with: echo "whsec_$(head -c 32 /dev/urandom | base64)" > FILE"#)
        }
        return keys
    }

    private static func readKinds(from fields: inout Fields) -> [ShopEvent.Kind]? {
        guard let names: [String] = fields.optional("events") else { return nil }
        if names.isEmpty {
            fields.fault("events", .outOfRange, "is empty; name some, or leave it out for all of an order's")
        }
        let known = ShopEvent.Kind.all.map(\.rawValue)
        for (index, name) in names.enumerated() where !known.contains(name) {
            fields.fault("events[\(index)]", .unknownValue, "must be one of \(known.joined(separator: ", "))")
        }
        return names.map(ShopEvent.Kind.init(rawValue:))
    }
}
