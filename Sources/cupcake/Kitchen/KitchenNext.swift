import Arguments
import CupcakeClient

private let waitOption = Option("wait", value: "SECONDS", help: "Wait this long for an order (0)")
private let leaseOption = Option.lease(help: "How long the order is yours (900)")
private let keyOption = Option("key", value: "KEY", help: "Take only one order, however often this key is sent")

extension Command {
    static let kitchenNext = Command(
        "next", summary: "Take the next order to bake",
        details: """
            That is the one due first, and then the oldest; none is due after today. It is yours under a lease, and
            goes back in the queue if the lease runs out before `kitchen done`.
            """,
        options: [waitOption, leaseOption, keyOption],
        examples: ["cupcake kitchen next", "cupcake kitchen next --wait 60 --lease 1800"]
    ) { session in
        let claim = Call.claim(
            leaseSeconds: try session.given.integer(leaseOption, in: Option.leaseSeconds),
            waitSeconds: try session.given.integer(waitOption, in: 0...3600) ?? 0,
            key: session.given.value(keyOption) ?? randomKey())
        try await session.show(claim) { job in
            guard let job else {
                Screen.error.say(["No order is waiting."])
                return []
            }
            let number = job.order.number
            return [Line("Order \(number) is yours for \(duration(seconds: job.leaseSeconds)).", .strong)]
                + job.order.details + ["", "When it is baked: cupcake kitchen done \(number) \(job.lease)"]
        }
    }
}

extension Option {
    static let leaseSeconds = 1...86400

    static func lease(help: String) -> Option { Option("lease", value: "SECONDS", help: help) }
}
