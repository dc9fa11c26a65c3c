import CupcakeValues
import JSON

/// The limits on every request.
package enum Request {
    package static let largestSize = 64 << 10
    package static let largestPage = 1000
    package static let tooLarge = Refusal(.tooLarge, "the request is over \(largestSize) bytes; send less")
    /// The keys that belong to the request, when a request without `op` is an order.
    package static let keysBesideBareOrder = ["key", "requestId", "onBehalfOf", "expectedTotalCents"]
    /// In bytes, for a `key` and for a `requestId`.
    static let longestKey = 255

    /// The JSON object in a message.
    package static func object(in bytes: [UInt8]) throws(Refusal) -> JSON {
        guard bytes.count <= largestSize else { throw tooLarge }
        let json: JSON
        do { json = try JSON(parsing: bytes) } catch {
            throw Refusal(
                error.problem == .tooDeep ? .tooLarge : .malformed, "the request is not usable JSON: \(error)")
        }
        guard json.kind == .object else {
            throw Refusal(.malformed, "the request must be a JSON object: expected { at byte \(json.range.lowerBound)")
        }
        return json
    }
}
