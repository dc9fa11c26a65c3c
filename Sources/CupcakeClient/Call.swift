import CupcakeCore
import CupcakeProtocol
import JSON

/// A request whose reply gives a `Value`. Sending the same call twice does the thing once.
public struct Call<Value: Sendable>: Sendable {
    private let operation: Operation
    private let arguments: @Sendable (inout JSONWriter) -> Void
    private var customer: String?
    let decode: @Sendable (JSON) -> Value?
    /// How long the daemon has been asked to hold the reply back.
    var extraMilliseconds = 0
    /// Why the arguments cannot be sent.
    var obstacle: Refusal?

    init(
        _ operation: Operation, arguments: @escaping @Sendable (inout JSONWriter) -> Void = { _ in },
        decode: @escaping @Sendable (JSON) -> Value?
    ) {
        self.operation = operation
        self.arguments = arguments
        self.decode = decode
    }

    /// The same call with only the rights, keys and favorites of the named customer. It takes a staff connection.
    public func onBehalfOf(_ customer: String) -> Call {
        var call = self
        call.customer = customer
        return call
    }

    func encoded(id: Int) throws(Refusal) -> [UInt8] {
        if let obstacle { throw obstacle }
        let bytes = JSONWriter.object { writer in
            writer.member("op", operation.rawValue)
            writer.member("requestId", id)
            writer.member("onBehalfOf", customer)
            arguments(&writer)
        }
        guard bytes.count <= Request.largestSize else { throw Request.tooLarge }
        return bytes
    }

    func map<Other>(_ transform: @escaping @Sendable (Value, JSON) -> Other?) -> Call<Other> {
        Call<Other>(operation, arguments: arguments) { [decode] json in decode(json).flatMap { transform($0, json) } }
    }
}

/// A key that no other request will have.
public func randomKey() -> String { Token.random().description }
