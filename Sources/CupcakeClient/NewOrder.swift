import CupcakeProtocol
import CupcakeValues
import JSON

/// An order to quote or place. The daemon checks it, and names everything that is wrong or missing.
public struct NewOrder: Sendable {
    /// A refusal if the daemon could not read a request that holds it.
    let argument: Result<OrderArgument, Refusal>

    /// An order from its fields. `flavor` is a name from the menu in any case, or its index.
    public init(
        flavor: String?, quantity: Int?, extraFrosting: Bool = false, addSprinkles: Bool = false, name: String? = nil,
        streetAddress: String? = nil, city: String? = nil, zip: String? = nil, country: String? = nil,
        note: String? = nil, dueDate: Day? = nil
    ) {
        self.init(
            json: JSONWriter.object { writer in
                writer.member("type", flavor)
                writer.member("quantity", quantity)
                writer.member("extraFrosting", extraFrosting)
                writer.member("addSprinkles", addSprinkles)
                writer.member("name", name)
                writer.member("streetAddress", streetAddress)
                writer.member("city", city)
                writer.member("zip", zip)
                writer.member("country", country)
                writer.member("note", note)
                writer.member("dueDate", dueDate?.description)
            })
    }

    /// An app's own encoded order, in any shape that the daemon reads. Whatever it holds, it is only ever an order.
    public init(json text: some Sequence<UInt8>) {
        let most = Request.largestSize + 1
        let bytes = text.withContiguousStorageIfAvailable { Array($0.prefix(most)) } ?? Array(text.prefix(most))
        argument = Result { () throws(Refusal) in OrderArgument(try Request.argument(in: bytes)) }
    }
}

extension Request {
    /// Reads an object that is to be a member of a request. There it stands one level deeper, and must still be within
    /// the limits.
    static func argument(in bytes: [UInt8]) throws(Refusal) -> JSON {
        let json = try object(in: bytes)
        _ = try object(in: Array(#"{"":"#.utf8) + bytes + Array("}".utf8))
        return json
    }
}
