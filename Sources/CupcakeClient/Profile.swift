import CupcakeProtocol
import CupcakeValues
import JSON
import SettingsFile
import ZeroMQ

/// A remote client's settings: where its daemon is, and the keys of both.
struct Profile: Sendable {
    let endpoint: String?
    let serverKey: CurveKey?
    let secretKey: CurveKey?

    init(path: String) throws(ClientError) {
        do { self = try readSettingsFile(path, Profile.init(json:)) } catch {
            throw .misconfigured(error.lines.joined(separator: "; "))
        }
    }

    private init(json: JSON) throws(Refusal) {
        guard json.kind == .object else { throw Refusal(.invalid, "must be an object in { }") }
        var fields = Fields(json)
        func key(_ name: StaticString) -> CurveKey? {
            guard let text: String = fields.optional(name) else { return nil }
            if CurveKey(z85: text) == nil { fields.fault("\(name)", .badFormat, "must be a key of 40 Z85 characters") }
            return CurveKey(z85: text)
        }
        serverKey = key("serverKey")
        secretKey = key("secretKey")
        endpoint = fields.optional("endpoint")
        fields.refuseUnknownKeys()
        if fields.faults.isEmpty, (serverKey == nil) != (secretKey == nil) {
            fields.fault(serverKey == nil ? "serverKey" : "secretKey", .required, "is required beside the other key")
        }
        guard fields.faults.isEmpty else { throw Refusal(faults: fields.faults) }
    }
}
