import CupcakeProtocol
import CupcakeValues
import JSON

/// A request whose reply gives a `Value`. Sending the same call twice does the thing once.
public struct Call<Value: Sendable>: Sendable {
    package typealias Arguments = @Sendable (inout JSONWriter) -> Void

    private let name: String
    /// A refusal if the arguments are such that the daemon could not read the request.
    private let arguments: Result<Arguments, Refusal>
    private var identity = Identity()
    let decode: @Sendable (JSON) -> Value?
    /// How long the daemon has been asked to hold the reply back.
    var extraMilliseconds = 0

    /// `value` picks the call's result from the operation's reply.
    init<Asked: Operation>(_ operation: Asked, value: @escaping @Sendable (Asked.Reply) -> Value) {
        self.init(.success(operation), value: value)
    }

    init<Asked: Operation>(_ operation: Result<Asked, Refusal>, value: @escaping @Sendable (Asked.Reply) -> Value) {
        self.init(name: Asked.name.rawValue, arguments: operation.map { asked in { asked.writeArguments(to: &$0) } }) {
            Asked.Reply(json: $0).map(value)
        }
    }

    private init(name: String, arguments: Result<Arguments, Refusal>, decode: @escaping @Sendable (JSON) -> Value?) {
        self.name = name
        self.arguments = arguments
        self.decode = decode
    }

    /// A call whose arguments came from elsewhere, and are passed on unread for the daemon to judge.
    package static func relaying<Asked: Operation>(_: Asked.Type, arguments: @escaping Arguments) -> Call
    where Value == Answer<Asked.Reply> {
        Call(name: Asked.name.rawValue, arguments: .success(arguments)) { json in
            Asked.Reply(json: json).map { Answer(reply: $0, json: json) }
        }
    }

    /// A call whose reply is also wanted as the daemon wrote it.
    package static func asking<Asked: Operation>(_ operation: Asked) -> Call where Value == Answer<Asked.Reply> {
        relaying(Asked.self) { operation.writeArguments(to: &$0) }
    }

    /// The same call with only the rights, keys and favorites of the named customer. It takes a staff connection.
    public func onBehalfOf(_ customer: String) -> Call {
        var call = self
        call.identity.onBehalfOf = customer
        return call
    }

    /// The same call with the role of a member of staff, and their name in the history. It takes a staff connection, and
    /// never has more than that connection's rights.
    public func actingAs(_ person: String) -> Call {
        var call = self
        call.identity.actingAs = person
        return call
    }

    package func sent(as identity: Identity) -> Call {
        var call = self
        call.identity = identity
        return call
    }

    func encoded(id: Int) throws(Refusal) -> [UInt8] {
        let writeArguments = try arguments.get()
        let bytes = JSONWriter.object { writer in
            writer.member("op", name)
            writer.member("requestId", id)
            identity.writeMembers(to: &writer)
            writeArguments(&writer)
        }
        let limit = Request.limit(forOperation: name)
        guard bytes.count <= limit else { throw Request.tooLarge(limit: limit) }
        return bytes
    }

    func map<Other>(_ transform: @escaping @Sendable (Value, JSON) -> Other?) -> Call<Other> {
        Call<Other>(name: name, arguments: arguments) { [decode] json in decode(json).flatMap { transform($0, json) } }
            .sent(as: identity)
    }
}

/// An operation's reply, and the JSON that it was read from.
package struct Answer<Body: ReplyBody>: Sendable {
    package let reply: Body
    package let json: JSON
}

/// A key that no other request will have.
public func randomKey() -> String { Token.random().description }
