import Arguments
import CupcakeClient

private let prometheusOption = Option("prometheus", help: "Print it in Prometheus's text format")

extension Command {
    static let status = Command(
        "status", summary: "Show how the daemon is doing",
        details: "It exits with 1 unless the health is ok. Counters start again when the daemon does.",
        options: [prometheusOption], examples: ["cupcake status", "cupcake status --prometheus"]
    ) { session in
        try session.given.forbid(prometheusOption, with: [Session.json])
        let status = try await session.show(.status) { status in
            session.given.has(prometheusOption)
                ? status.prometheus.split(separator: "\n").map { Line(String($0)) }
                : [Line("cupcaked at \(try session.client.endpoint)", .strong)] + status.lines
        }
        guard status.isHealthy else { throw CommandError(.refused, "the daemon's health is \(status.health)") }
    }
}

extension DaemonStatus {
    fileprivate var lines: [Line] {
        func prose(_ text: String) -> [Line] { Line.paragraphs(text, width: Screen.output.proseWidth - 15) }
        func tally(_ counts: [(name: String, count: Int)]) -> [Line] {
            let parts = counts.filter { $0.count > 0 }.map { "\($0.count) \($0.name)" }
            return prose(parts.isEmpty ? "none" : parts.joined(separator: ", "))
        }
        func milliseconds(_ microseconds: Int) -> String { "\(Double(microseconds / 10) / 100) ms" }
        let held =
            heldOrders.map(String.init).joined(separator: ", ") + (heldOrderCount > heldOrders.count ? " and more" : "")
            + "; `cupcake order update ORDER accepted` puts one back in the queue"
        let latency = "median \(milliseconds(syncMicrosecondsMedian)), 99% within \(milliseconds(syncMicrosecondsP99))"
        let gibibytes = Double(freeDiskBytes / (1 << 20) * 10 / 1024) / 10
        return labelled([
            ("Health", [Line(health, isHealthy ? .good : .bad)] + problems.flatMap(prose)),
            ("Cluster", cluster.map { prose($0.role) } ?? []),
            ("Uptime", [Line(duration(seconds: uptimeSeconds))]),
            ("Orders", tally(OrderStatus.allCases.map { ($0.rawValue, orders[$0] ?? 0) })),
            ("Held", heldOrderCount == 0 ? [] : prose(held)),
            ("Leases", ["\(leases)"]),
            ("Requests", ["\(requests), with \(counted(droppedReplies, "reply", plural: "replies")) dropped"]),
            ("Refusals", tally(refusals.map { ($0.rawValue, $1) }.sorted { $0.0 < $1.0 })),
            ("Syncs", prose("\(syncs), with \(failedSyncs) failed" + (syncs == 0 ? "" : "; \(latency)"))),
            ("Journal", uncheckedSegments == 0 ? [] : ["\(counted(uncheckedSegments, "segment")) still to be checked"]),
            ("Order files", [orderFileLag == 0 ? "up to date" : "\(counted(orderFileLag, "order")) behind"]),
            ("Feed", [Line(counted(subscriptions, "subscription"))]),
            ("Consumers", consumers.flatMap { prose("\($0.name): \($0.progress)") }),
            ("Free disk", [gibibytes >= 1 ? "\(gibibytes) GiB" : "\(freeDiskBytes >> 20) MiB"]),
        ])
    }
}

extension ClusterStatus {
    fileprivate var role: String {
        isLeader
            ? "node \(node) leads" : "node \(node) is a standby, and \(leader.map { "node \($0)" } ?? "no node") leads"
    }
}
