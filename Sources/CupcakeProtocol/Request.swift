import CupcakeValues
import JSON

/// The limits on every request.
package enum Request {
    package static let largestSize = 64 << 10
    /// For the operations that carry a picture or the settings.
    package static let largestUpload = 768 << 10
    package static let largestPage = 1000
    /// The keys that belong to the request, when a request without `op` is an order.
    package static let keysBesideBareOrder = ["key", "requestId", "onBehalfOf", "actingAs", "expectedTotalCents"]
    /// In bytes, for a `key` and for a `requestId`.
    static let longestKey = 255

    package static func tooLarge(limit: Int = largestSize) -> Refusal {
        Refusal(.tooLarge, "the request is over \(limit) bytes; send less")
    }

    /// The most bytes in a request with this `op`.
    package static func limit(forOperation name: String?) -> Int {
        name == OperationName.imagesPut.rawValue || name == OperationName.settingsSet.rawValue
            ? largestUpload : largestSize
    }

    /// The JSON object in a message, which is held to the limit of the operation that it names.
    package static func message(_ bytes: [UInt8]) throws(Refusal) -> JSON {
        guard bytes.count > largestSize else { return try object(in: bytes) }
        return try object(in: bytes, limit: limit(forOperation: (try? JSON(parsing: bytes))?["op"]?.string))
    }

    package static func object(in bytes: [UInt8], limit: Int = largestSize) throws(Refusal) -> JSON {
        guard bytes.count <= limit else { throw tooLarge(limit: limit) }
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
