import CupcakeValues

extension DaemonStatus {
    /// The status in Prometheus's text format.
    public var prometheus: String {
        func metric(_ name: String, _ type: String, _ help: String, _ samples: [(suffix: String, value: String)])
            -> String
        {
            "# HELP cupcaked_\(name) \(help)\n# TYPE cupcaked_\(name) \(type)\n"
                + samples.map { "cupcaked_\(name)\($0.suffix) \($0.value)\n" }.joined()
        }
        func single(_ name: String, _ help: String, _ value: Int) -> String {
            metric(name, name.hasSuffix("_total") ? "counter" : "gauge", help, [("", String(value))])
        }
        func label(_ text: String) -> String {
            text.unicodeScalars.map { $0 == "\\" || $0 == "\"" ? "\\\($0)" : "\($0)" }.joined()
        }
        func eachConsumer(_ name: String, _ help: String, _ value: (Consumer) -> Int) -> String {
            metric(name, "gauge", help, consumers.map { ("{consumer=\"\(label($0.name))\"}", String(value($0))) })
        }
        func seconds(_ microseconds: Int) -> String { String(Double(microseconds) / 1e6) }
        return [
            single("healthy", "1 if nothing needs attention.", isHealthy ? 1 : 0),
            single("uptime_seconds", "Time since the daemon became ready.", uptimeSeconds),
            single("requests_total", "Requests received.", requests),
            metric(
                "orders", "gauge", "Stored orders by status.",
                OrderStatus.allCases.map { ("{status=\"\($0.rawValue)\"}", String(orders[$0] ?? 0)) }),
            single("held_orders", "Orders that came back too often and wait for a person.", heldOrderCount),
            single("leases", "Orders that a kitchen worker holds.", leases),
            metric(
                "refusals_total", "counter", "Refused requests by error code.",
                Refusal.Code.all.map { ("{code=\"\($0.rawValue)\"}", String(refusals[$0] ?? 0)) }),
            metric(
                "sync_seconds", "summary", "Time to write and sync a batch.",
                [
                    ("{quantile=\"0.5\"}", seconds(syncMicrosecondsMedian)),
                    ("{quantile=\"0.99\"}", seconds(syncMicrosecondsP99)),
                    ("_sum", seconds(syncMicrosecondsTotal)), ("_count", String(syncs)),
                ]),
            single("failed_syncs_total", "Batches that could not be stored.", failedSyncs),
            single("dropped_replies_total", "Replies whose caller had left or was not reading.", droppedReplies),
            single("order_file_lag_orders", "Orders whose files have yet to be written.", orderFileLag),
            single("unchecked_segments", "Journal files still to be checked after a start.", uncheckedSegments),
            single("subscriptions", "Distinct subscriptions on the feed.", subscriptions),
            eachConsumer("consumer_behind_events", "Events that a consumer has yet to acknowledge.", \.behind),
            eachConsumer("consumer_stuck_events", "Events that a consumer has put aside to try again.", \.stuck),
            eachConsumer("consumer_given_up_events", "Events that a consumer has given up.", \.givenUp),
            single("leader", "1 unless this is a standby of a cluster.", cluster?.isLeader == false ? 0 : 1),
            single("free_disk_bytes", "Free space where the data is kept.", freeDiskBytes),
        ].joined()
    }
}
