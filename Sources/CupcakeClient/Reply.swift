import CupcakeValues
import JSON

/// The daemon's answer to a call: a value or a refusal, any warnings, and the JSON that they came from.
public struct Reply<Value: Sendable>: Sendable {
    private let result: Result<Value, Refusal>
    private let source: JSON?

    init(_ json: JSON, decode: (JSON) -> Value?) throws(ClientError) {
        source = json
        if json["ok"]?.bool == true, let value = decode(json) {
            result = .success(value)
        } else if let refusal = json["error"].flatMap(Refusal.init(json:)) {
            result = .failure(refusal)
        } else {
            throw .outcomeUnknown("the reply is not one of cupcaked's; check the endpoint")
        }
    }

    /// Makes the reply to a request that is not sent, because the daemon would refuse it without reading its id.
    init(refusal: Refusal) {
        result = .failure(refusal)
        source = nil
    }

    /// The call's result. Reading it throws `ClientError.refused` if the daemon refused the call.
    public var value: Value {
        get throws(ClientError) { try result.mapError(ClientError.refused).get() }
    }

    /// Why the daemon refused the call, or nil if it did not.
    public var refusal: Refusal? {
        if case .failure(let refusal) = result { refusal } else { nil }
    }

    /// What the caller should know about a request that was carried out as asked.
    public var warnings: [Warning] {
        source?["warnings"]?.array?.map {
            Warning(field: $0["field"]?.string ?? "", message: $0["message"]?.string ?? "")
        } ?? []
    }

    /// The reply on one line, without the `requestId` that the client matched it by.
    public var json: String {
        JSONWriter.text { writer in
            guard let source else {
                writer.member("ok", false)
                return writer.object("error") { refusal?.writeMembers(to: &$0) }
            }
            for (key, value) in source.members where key.string != "requestId" {
                writer.key(text: key.string ?? "")
                writer.value(encoded: Array(value.source))
            }
        }
    }

    /// Returns one member of the reply, such as `order`, as JSON, or nil if the reply has no such member.
    public func json(of member: String) -> String? {
        source?.members.first { $0.key.string == member }.map { String(decoding: $0.value.source, as: UTF8.self) }
    }
}

extension JSONWriter {
    /// The text of one object whose members `body` writes.
    package static func text(_ body: (inout JSONWriter) -> Void) -> String {
        String(decoding: object(body), as: UTF8.self)
    }
}
