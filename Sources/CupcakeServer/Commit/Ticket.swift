import CupcakeCore
import CupcakeProtocol

/// The way back to a caller.
struct Route {
    /// Which socket.
    let door: Int
    let envelope: Envelope
}

/// A request from its arrival to its reply.
final class Ticket {
    let route: Route
    let request: Request
    /// What the caller may have, which is the refusal if it may not.
    var command: Result<Command, Refusal>
    /// Who is at the other end.
    let sender: Caller
    /// Whom the request is handled as.
    let caller: Caller
    let arrivalMilliseconds: Int
    /// Roughly the memory that it holds.
    let weight: Int

    init(_ body: [UInt8], spellings: Spellings, from sender: Caller, route: Route, at now: Moment) {
        (request, command) = Request.read(body, spellings: spellings)
        self.route = route
        self.sender = sender
        caller = request.onBehalfOf.map { .named($0, role: .customer) } ?? sender
        arrivalMilliseconds = now.elapsedMilliseconds
        let isList = if case .orderList = request.operation { true } else { false }
        weight = 1024 + body.count + route.envelope.count + (isList ? 64 << 10 : 0)
        if request.onBehalfOf != nil, sender.role != .staff {
            command = .failure(Refusal(.forbidden, "only staff may send onBehalfOf; leave it out"))
        } else if let operation = request.operation, !caller.may(operation, try? command.get()) {
            command = .failure(Self.forbidden(operation))
        }
    }

    private static func forbidden(_ operation: Operation) -> Refusal {
        let message =
            switch operation {
            case .orderGet: "only staff may read an order by its number; use its id"
            case .orderUpdate: "a customer may only cancel an order, by its id"
            case .orderPlace, .orderQuote: "only staff may backdate an order; leave backdated out"
            case .favoritesGet, .favoritesAdd, .favoritesRemove: "only staff may use another's list; leave user out"
            default: "\(operation.rawValue) is for staff; use the daemon's ipc socket, or a staff key"
            }
        return Refusal(.forbidden, message)
    }
}
