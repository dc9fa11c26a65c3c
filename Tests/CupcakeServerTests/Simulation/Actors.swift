import CupcakeCore
import CupcakeProtocol
import JSON

@testable import TestSupport

/// A caller that sends one request at a time, and sends it again until it has an answer that is not a maybe.
class Actor {
    let model: Model
    let dice: Dice
    var request: (text: String, then: (JSON) throws -> Void)?
    /// Where the latest try went and its id, if its reply may still come.
    var awaiting: (rig: ObjectIdentifier, id: Int)?
    var seconds = 0
    /// Whether it never has two tries under way.
    var isPatient = false

    init(model: Model, dice: Dice) {
        self.model = model
        self.dice = dice
    }

    /// Chooses the next request.
    func think() {}

    func ask(_ text: String, expecting codes: String..., then: @escaping (JSON) throws -> Void = { _ in }) {
        request = (
            text,
            { [model] reply in
                try demand((["ok"] + codes).contains(reply.code), "\(text) got \(reply.text)")
                if let order = reply.order { try model.observe(order) }
                try then(reply)
            }
        )
    }

    func change(_ register: Register, to value: [String], by request: String) {
        register.propose(value)
        ask(request) {
            try demand(Model.value(in: $0) == value, "\(request) gave \($0.text)")
            register.confirm()
        }
    }
}

/// Places orders, and later cancels, delivers and erases them.
final class Till: Actor {
    private var mine: [(name: String, id: String, number: Int, request: String)] = []

    override func think() {
        guard !mine.isEmpty, dice.one(in: 2) else { return place() }
        let order = dice.pick(mine)
        let reference = dice.one(in: 2) ? "\"\(order.id)\"" : "\(order.number)"
        switch dice.below(5) {
        case 0:
            model.cancellationsTried.insert(order.number)
            ask(#"{"op":"order.update","order":\#(reference),"status":"cancelled"}"#, expecting: "conflict")
        case 1:
            ask(#"{"op":"order.update","order":\#(reference),"status":"delivered"}"#, expecting: "conflict")
        case 2:
            ask(#"{"op":"order.erase","order":\#(reference)}"#, expecting: "conflict") { [model] reply in
                if reply.code == "ok" { model.forgotten.append(order.name) }
            }
        case 3:
            ask(order.request) { try demand($0.order?.id == order.id, "a retry got \($0.text)") }
        default:
            ask(#"{"op":"order.get","order":\#(reference)}"#)
        }
    }

    private func place() {
        let name = "Customer \(dice.next())"
        let text = placing(key: name, name: name, quantity: 3 + dice.below(18))
        ask(text, expecting: "invalid") { [unowned self] reply in
            guard let order = reply.order else { return try demand(reply.faults == ["dueDate:full"], reply.text) }
            try model.observe(order, placedAs: name)
            mine.append((name, order.id, order.number, text))
        }
    }
}

/// Claims orders, and finishes, releases or abandons them.
final class Baker: Actor {
    private static let leaseSeconds = 20
    private var held: (number: Int, lease: String, askedAt: Int)?

    override func think() {
        guard let (number, lease, askedAt) = exchange(&held, with: nil), !dice.one(in: 8) else {
            let options =
                #""key":"\#(dice.next())","leaseSeconds":\#(Self.leaseSeconds),"waitSeconds":\#(dice.below(3))"#
            return ask(#"{"op":"kitchen.claim",\#(options)}"#) { [unowned self, seconds] reply in
                if let order = reply.order, let lease = reply["lease"]?.string { held = (order.number, lease, seconds) }
            }
        }
        let verb = dice.pick(["finish", "finish", "finish", "release", "extend"])
        ask(#"{"op":"kitchen.\#(verb)","order":\#(number),"lease":"\#(lease)"}"#, expecting: "conflict") {
            [unowned self] reply in
            let mayBeStale = seconds >= askedAt + Self.leaseSeconds || model.cancellationsTried.contains(number)
            try demand(reply.code == "ok" || mayBeStale, "the lease on order \(number) was lost: \(reply.text)")
            if reply.code == "ok", verb == "finish" { try model.observeFinish(of: number, by: lease) }
            if reply.code == "ok", verb == "extend" { held = (number, lease, askedAt) }
        }
    }
}

/// The only one to change the favorites, the sandwiches and the stock.
final class Editor: Actor {
    override func think() {
        switch dice.below(5) {
        case 0:
            let isSoldOut = model.soldOut.latest.isEmpty
            let request = #"{"op":"menu.soldOut","flavor":"Vanilla","soldOut":\#(isSoldOut)}"#
            change(model.soldOut, to: isSoldOut ? ["Vanilla"] : [], by: request)
        case 1, 2:
            let (user, resort) = (dice.pick(Model.users), dice.pick(["les-arcs", "snowbird", "la-plagne"]))
            guard let list = model.favorites[user] else { return }
            let verb = list.latest.contains(resort) ? "remove" : "add"
            change(
                list, to: Set(list.latest).symmetricDifference([resort]).sorted(),
                by: #"{"op":"favorites.\#(verb)","user":"\#(user)","resort":"\#(resort)"}"#)
        default:
            let (board, id) = (model.sandwiches.latest, dice.pick(["a", "b", "c", "d"]))
            let others = board.filter { $0 != id }
            if others == board {
                let sandwich = #"{"id":"\#(id)","name":"Club","ingredientCount":3}"#
                change(model.sandwiches, to: board + [id], by: #"{"op":"sandwiches.put","sandwich":\#(sandwich)}"#)
            } else if let first = others.first, dice.one(in: 2) {
                let request = #"{"op":"sandwiches.move","sandwich":"\#(id)","before":"\#(first)"}"#
                change(model.sandwiches, to: [id] + others, by: request)
            } else {
                change(model.sandwiches, to: others, by: #"{"op":"sandwiches.remove","sandwich":"\#(id)"}"#)
            }
        }
    }
}

/// Follows one topic by the feed's rule, over a line that loses messages.
final class Subscriber: Actor {
    let topic: Topic
    private(set) var view: [String] = []
    private var position: FeedPosition?

    init(_ topic: Topic, model: Model, dice: Dice) {
        self.topic = topic
        super.init(model: model, dice: dice)
    }

    var snapshotRequest: String {
        switch topic {
        case .orders: #"{"op":"order.list","limit":1000}"#
        case .sandwiches: #"{"op":"sandwiches.get"}"#
        case .favorites(let user): #"{"op":"favorites.get","user":"\#(user)"}"#
        }
    }

    static func view(in snapshot: JSON) -> [String] {
        snapshot["orders"]?.array?.compactMap { $0["status"]?.string } ?? Model.value(in: snapshot)
    }

    private var register: Register? {
        switch topic {
        case .orders: nil
        case .sandwiches: model.sandwiches
        case .favorites(let user): model.favorites[user]
        }
    }

    override func think() {
        guard position == nil else { return }
        ask(snapshotRequest) { [unowned self, floor = register?.floor ?? 0] reply in
            (view, position) = (Self.view(in: reply), FeedPosition(json: reply))
            try register?.observe(view, askedAtFloor: floor)
            for order in reply["orders"]?.array?.compactMap(Order.init(json:)) ?? [] { try model.observe(order) }
        }
    }

    func hear(_ message: FeedMessage) throws {
        switch (position?.advance(to: message), message.change) {
        case (.resync, _):
            position = nil
            return
        case (.apply, .order(let order, let isNew)):
            try demand(
                order.number <= view.count + 1 && isNew == (order.number > view.count), "\(order) is out of turn")
            if isNew { view.append("") }
            view[order.number - 1] = order.status.rawValue
        case (.apply, .favorite(let change)):
            var list = Favorites(user: change.user, resorts: view)
            list.apply(change)
            view = list.resorts
        case (.apply, .sandwich(let change)):
            var board = view.map { Sandwich(id: $0, name: "", ingredientCount: 0) }
            board.apply(change)
            view = board.map(\.id)
        default:
            return
        }
        try register?.observe(view, askedAtFloor: register?.floor ?? 0)
    }
}
