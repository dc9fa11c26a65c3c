import Arguments
import CupcakeClient

private let waitOption = Option("wait", value: "SECONDS", help: "Wait this long for an order (0)")
private let leaseOption = Option.lease(help: "How long the order is yours (a day)")
private let keyOption = Option("key", value: "KEY", help: "Take only one order, however often this key is sent")

extension Command {
    static let kitchenNext = Command(
        "next", summary: "Take the next order to bake",
        details: """
            You get the order that is due first, and the oldest of those; never one that is due after today. It is
            yours until `kitchen done` or `kitchen release`. After a day it goes back in the queue.
            """,
        options: [waitOption, leaseOption, keyOption],
        examples: ["cupcake kitchen next", "cupcake kitchen next --wait 60 --lease 1800"]
    ) { session in
        let claim = Call.claim(
            leaseSeconds: try session.given.integer(leaseOption, in: Option.leaseSeconds)
                ?? Option.leaseSeconds.upperBound,
            waitSeconds: try session.given.integer(waitOption, in: 0...3600) ?? 0,
            key: session.given.value(keyOption) ?? randomKey())
        let reply = try await session.reply(to: claim)
        guard let job = try reply.value else {
            if !session.wantsJSON { Screen.error.say(["No order is waiting."]) }
            return try session.show(json: reply.json, or: [])
        }
        let number = job.order.number
        let heading = Line("Order \(number) is yours for \(duration(seconds: job.leaseSeconds)).", .strong)
        let finish = "cupcake kitchen done \(number)" + (remember(job) ? "" : " \(job.lease)")
        let details = job.order.details(on: await session.clock())
        try session.show(json: reply.json, or: [heading] + details + ["", "When it is baked: \(finish)"])
    }
}

/// Returns false if the lease could not be saved, and so must be typed.
private func remember(_ job: Job) -> Bool {
    do { try SavedLeases().save(job.lease, for: job.order) } catch {
        Screen.error.warn("the lease was not saved, so you must type it: \(error)")
        return false
    }
    return true
}

extension Option {
    static let leaseSeconds = 1...86400

    static func lease(help: String) -> Option { Option("lease", value: "SECONDS", help: help) }
}
