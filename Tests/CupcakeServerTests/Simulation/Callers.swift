import CupcakeCore
import CupcakeProtocol
import JSON

@testable import CupcakeServer
@testable import TestSupport

/// Everyone who talks to a simulated shop, over lines that lose replies and broadcasts.
final class Callers {
    let model = Model()
    /// Once it is set, nothing is lost and nobody but a subscriber thinks of a new request.
    var isCalm = false
    /// Acts as if the daemon never looked at keys.
    var ignoresKeys = false
    private let dice: Dice
    private let subscribers: [Subscriber]
    private let queueReader: QueueReader
    private let devices: [Device]
    private let actors: [Actor]

    init(dice: Dice, seed: Int) {
        let model = model
        self.dice = dice
        subscribers = ([.orders, .sandwiches] + Model.users.map(Topic.favorites)).map {
            Subscriber($0, model: model, dice: dice)
        }
        queueReader = QueueReader(model: model, dice: dice)
        func staff() -> [Actor] {
            [Till(model: model, dice: dice), Cashier(model: model, dice: dice), Baker(model: model, dice: dice)]
        }
        devices = (0..<3).map { _ in Device(model: model, dice: dice) }
        let others: [Actor] = [
            queueReader, Editor(model: model, dice: dice), Bookkeeper(model: model, dice: dice),
            Forgetter(model: model, dice: dice), Owner(model: model, dice: dice),
            WalkInSeller(model: model, dice: dice),
            Manager(model: model, dice: dice, usesPINs: seed % 10 == 1),
        ]
        actors = subscribers + others + devices + staff() + staff()
    }

    /// Lets the rig lose some replies as if their callers had left.
    func connect(to rig: Rig) {
        rig.loseReplies { [unowned self, unowned rig] id in
            guard !isCalm, dice.one(in: 30), let actor = actor(awaiting: id, from: rig) else { return false }
            actor.awaiting = nil
            return true
        }
    }

    /// Those who wait for this rig give up, and will ask again.
    func disconnect(from rig: Rig?) {
        for actor in actors where actor.awaiting?.rig == rig.map(ObjectIdentifier.init) { actor.awaiting = nil }
    }

    func pass(seconds: Int) {
        for actor in actors { actor.seconds += seconds }
    }

    func letOneAct(on rig: Rig) { act(dice.pick(actors), on: rig) }

    func sendHeartbeats(from rig: Rig) throws {
        let position = rig.engine.commitLoop.syncedPositions()
        for subscriber in subscribers where isCalm || !dice.one(in: 5) {
            try subscriber.hear(FeedMessage(change: nil, position: position(subscriber.topic)))
        }
    }

    func deliver(from rig: Rig) throws {
        for message in rig.takeBroadcasts() {
            if case .order(let order, _) = message.change { model.observe(order) }
            for subscriber in subscribers where subscriber.topic == message.change?.topic && !dice.one(in: 5) {
                try subscriber.hear(message)
            }
        }
        for (id, reply) in rig.takeReplies() {
            guard let actor = actor(awaiting: id, from: rig) else { continue }
            actor.awaiting = nil
            guard reply["error"]?["retryable"]?.bool != true, isCalm || !dice.one(in: 20) else { continue }
            try exchange(&actor.request, with: nil)?.then(reply)
        }
    }

    /// Once the faults have stopped, every caller gets its answer and every subscriber converges. `wait` lets 30
    /// seconds pass.
    func finish(on rig: Rig, wait: () -> Void) throws {
        for _ in 0..<5 {
            wait()
            pass(seconds: 30)
            try sendHeartbeats(from: rig)
            for actor in actors { act(actor, on: rig) }
            rig.settle()
            try deliver(from: rig)
        }
        try demand(
            rig.engine.responder.unansweredCount == 0 && actors.allSatisfy { $0.request == nil },
            "a request was never answered")
        for subscriber in subscribers {
            let truth = Subscriber.view(in: try rig.ask(subscriber.snapshotRequest))
            try demand(subscriber.view == truth, "\(subscriber.topic) drifted: \(subscriber.view), not \(truth)")
        }
        try queueReader.audit(rig)
        try syncDevices(on: rig)
    }

    /// Each device sends what still waits. Then each fetches the list, and must show what the daemon has.
    private func syncDevices(on rig: Rig) throws {
        func sync(_ device: Device) throws {
            device.sync()
            guard let (text, then) = device.request.take() else { return }
            try then(rig.ask(text))
        }
        for device in devices {
            while !device.kept.waiting.isEmpty { try sync(device) }
        }
        let truth = try model.sharedList.audit(rig)
        for device in devices {
            try sync(device)
            try demand(device.kept.resorts == truth, "a device shows \(device.kept.resorts), not \(truth)")
        }
    }

    private func actor(awaiting id: Int, from rig: Rig) -> Actor? {
        actors.first { $0.awaiting?.id == id && $0.awaiting?.rig == ObjectIdentifier(rig) }
    }

    private func act(_ actor: Actor, on rig: Rig) {
        if !isCalm, (actor as? Device)?.live() == false { return }
        if actor.request == nil, !isCalm || actor is Subscriber { actor.think() }
        // Now and then a caller runs out of patience, and has two tries under way.
        guard let text = actor.request?.text, actor.awaiting == nil || !isCalm && !actor.isPatient && dice.one(in: 10)
        else { return }
        actor.awaiting = (
            ObjectIdentifier(rig), rig.send(ignoresKeys ? text.replacing("\"key\"", with: "\"lost\"") : text)
        )
    }
}

extension Rig {
    /// Lets one of the daemon's threads take one step.
    func stepOneThread(by dice: Dice) {
        let worker = dice.pick([writer, writer, writer, lookups, lookups, slowReads, housekeeping])
        switch dice.below(5) {
        case 0, 1: worker.work()
        case 2, 3: worker.report()
        default: engine.flush()
        }
    }
}
