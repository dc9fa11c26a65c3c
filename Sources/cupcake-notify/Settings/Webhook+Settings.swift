import CupcakeClient
import Curl

extension Webhook {
    private static let maxNameLength = 50

    /// Reads one of `webhooks`.
    init?(_ section: inout Section) {
        let rule = "1 to \(Self.maxNameLength) characters without /, other than email and email-staff"
        let name = section.text("name", rule, required: true) { Self.isName($0) ? $0 : nil }
        let server = section.server(schemes: ["https", "http"])
        let keys = Self.readKeys(from: &section)
        let kinds = Self.readKinds(from: &section)
        let includesOrder = section.bool("includeOrder") ?? false
        guard let name, let server else { return nil }
        self.init(name: name, http: HTTPClient(for: server), keys: keys, kinds: kinds, includesOrder: includesOrder)
    }

    private static func isName(_ text: String) -> Bool {
        text.unicodeScalars.count <= maxNameLength && !text.unicodeScalars.contains("/")
            && Mailer.Audience(rawValue: text) == nil
    }

    private static func readKeys(from section: inout Section) -> [SigningKey] {
        guard let file = section.file("secretFile", maxBytes: 1024, required: true) else { return [] }
        let words = file.text.split(whereSeparator: \.isWhitespace)
        let keys = words.compactMap(SigningKey.init)
        if keys.isEmpty || keys.count < words.count {
            section.fault(
                "secretFile",
                "must hold whsec_ and at least \(SigningKey.fewestBytes) bytes in base64; "
                    + #"make one with: echo "whsec_$(head -c 32 /dev/urandom | base64)" > FILE"#)
        }
        return keys
    }

    private static func readKinds(from section: inout Section) -> Set<ShopEvent.Kind>? {
        guard let list = section.list("events") else { return nil }
        if list.isEmpty { section.fault("events", "is empty; name some, or leave it out for all") }
        var kinds: Set<ShopEvent.Kind> = []
        for (index, json) in list.enumerated() {
            if case .text(let name) = json, let kind = ShopEvent.Kind.all.first(where: { $0.rawValue == name }) {
                kinds.insert(kind)
            } else {
                let names = ShopEvent.Kind.all.map(\.rawValue).joined(separator: ", ")
                section.fault("events[\(index)]", "must be one of \(names)")
            }
        }
        return kinds
    }
}
