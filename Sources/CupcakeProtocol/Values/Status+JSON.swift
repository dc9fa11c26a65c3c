import CupcakeValues
import JSON

extension DaemonStatus: ReplyBody {
    package init?(json: JSON) {
        self.init()
        guard let health = json["health"]?.string else { return nil }
        self.health = health
        problems = json["problems"].flatMap([String].init(json:)) ?? []
        heldOrders = json["heldOrders"].flatMap([Int].init(json:)) ?? []
        consumers = json["consumers"]?.all(Consumer.init(json:)) ?? []
        cluster = ClusterStatus(in: json)
        clientsFile = json["clientsFile"]?.string
        serverKey = json["serverKey"]?.string
        for (key, path) in Self.counters { self[keyPath: path] = json[key]?.int ?? 0 }
        for (key, value) in json["orders"]?.members ?? json.members {
            if let status = OrderStatus(json: key) { orders[status] = value.int }
        }
        guard let codes = json["refusals"]?.members else { return }
        for (key, value) in codes { refusals[Refusal.Code(rawValue: key.string ?? "")] = value.int }
    }

    package func writeMembers(to writer: inout JSONWriter) {
        writer.member("health", health)
        writer.member("problems", problems)
        writer.object("orders") { writer in
            for status in OrderStatus.allCases {
                writer.key(text: status.rawValue)
                writer.value(orders[status] ?? 0)
            }
        }
        writer.array("heldOrders", heldOrders) { $0.value($1) }
        writer.object("refusals") { writer in
            for code in Refusal.Code.all {
                writer.key(text: code.rawValue)
                writer.value(refusals[code] ?? 0)
            }
        }
        for (key, path) in Self.counters { writer.member(key, self[keyPath: path]) }
        writer.objects("consumers", consumers) { $1.writeMembers(to: &$0) }
        cluster?.write(to: &writer)
        writer.member("clientsFile", clientsFile)
        writer.member("serverKey", serverKey)
    }

    private static var counters: [(StaticString, WritableKeyPath<DaemonStatus, Int>)] {
        [
            ("uptimeSeconds", \.uptimeSeconds), ("requests", \.requests), ("heldOrderCount", \.heldOrderCount),
            ("leases", \.leases), ("syncs", \.syncs), ("failedSyncs", \.failedSyncs),
            ("syncMicrosecondsTotal", \.syncMicrosecondsTotal), ("syncMicrosecondsMedian", \.syncMicrosecondsMedian),
            ("syncMicrosecondsP99", \.syncMicrosecondsP99), ("droppedReplies", \.droppedReplies),
            ("orderFileLag", \.orderFileLag), ("subscriptions", \.subscriptions), ("freeDiskBytes", \.freeDiskBytes),
            ("uncheckedSegments", \.uncheckedSegments),
        ]
    }
}

extension ClusterStatus {
    /// Reads a reply's member `cluster`.
    package init?(in reply: JSON) {
        guard let json = reply["cluster"], let node = json["node"]?.string else { return nil }
        self.init(node: node, leader: json["leader"]?.string, isLeader: json["isLeader"]?.bool == true)
    }

    func write(to writer: inout JSONWriter) {
        writer.object("cluster") {
            $0.member("node", node)
            $0.member("leader", orNull: leader)
            $0.member("isLeader", isLeader)
        }
    }
}
