#if PostgreSQL
    import JSON
    import Journal
    import Posix

    /// The shared log in PostgreSQL. Each call is one statement.
    package final class PostgresDatabase: SharedDatabase {
        /// The servers that a failover could promote. Backup tools and logical subscribers stream the log too.
        private static let replicas = """
            SELECT FROM pg_stat_replication AS sender JOIN pg_stat_activity USING (pid)
            WHERE datid IS NULL AND sender.application_name !~ '^(pg_basebackup|pg_receivewal|barman)'
            """

        private let description: String
        private let node: ClusterNode
        /// Nil until the first call, and after an error.
        private let connection = Locked<PostgresConnection?>(nil)

        /// `description` is a libpq connection string.
        package init(_ description: String, as node: ClusterNode) {
            self.description = description
            self.node = node
        }

        /// Why the text is no connection string, or nil if it is one.
        package static func fault(in description: String) -> String? { PostgresConnection.fault(in: description) }

        package func checkIn(renewing term: String?, digests: [String: String]) throws(SystemError) -> SharedState {
            let text = JSONWriter.object { writer in
                for (name, digest) in digests {
                    writer.key(text: name)
                    writer.value(digest)
                }
            }
            let rows = try run(
                """
                WITH seen AS (
                    INSERT INTO cupcaked_nodes VALUES ($1, $2, now(), $5::jsonb)
                    ON CONFLICT (shop, node) DO UPDATE SET seen_at = now(), digests = excluded.digests
                ), renewed AS (
                    UPDATE cupcaked_shops SET lease_until = now() + $3::interval WHERE shop = $1 AND term = $4 RETURNING 1
                )
                SELECT jsonb_build_object(
                    'id', id, 'last', last_sequence, 'uploading', is_uploading, 'renewed', EXISTS (SELECT FROM renewed),
                    'leader', CASE WHEN lease_until > now() THEN leader END,
                    'nodes', (SELECT jsonb_object_agg(node, digests) FROM cupcaked_nodes
                              WHERE shop = $1 AND seen_at > now() - 2 * $3::interval),
                    'fsync', current_setting('fsync')::boolean,
                    'asynchronous', current_setting('synchronous_standby_names') = '' AND EXISTS (\(Self.replicas)))
                FROM cupcaked_shops WHERE shop = $1
                """, [node.name, lease, term ?? ""], text)
            guard let state = rows.first.flatMap({ try? JSON(parsing: $0[0]) }).flatMap(SharedState.init(json:)) else {
                connection.withLock { $0 = nil }
                throw PostgresConnection.failure("the shop's row is gone")
            }
            return state
        }

        package func acquire(term: String, after former: String?, at lastSequence: Int, toUpload: Bool)
            throws(SystemError) -> Bool
        {
            try run(
                """
                UPDATE cupcaked_shops SET term = $2, leader = $3, lease_until = now() + $4::interval, is_uploading = $7::boolean
                WHERE shop = $1 AND last_sequence = $6::bigint AND ($7 OR NOT is_uploading)
                    AND (lease_until <= now() OR term = $5 OR $7 AND last_sequence = 0 AND NOT is_uploading)
                RETURNING 1
                """, [term, node.name, lease, former ?? "", String(lastSequence), String(toUpload)]
            ).count == 1
        }

        package func release(term: String) throws(SystemError) {
            _ = try run(
                "UPDATE cupcaked_shops SET lease_until = now(), term = NULL WHERE shop = $1 AND term = $2", [term])
        }

        package func append(_ row: SharedRow, after lastSequence: Int, term: String, isUploading: Bool)
            throws(SystemError) -> Bool
        {
            try run(
                """
                WITH fenced AS (
                    UPDATE cupcaked_shops
                    SET last_sequence = $4::bigint, is_uploading = $5::boolean, lease_until = now() + $6::interval
                    WHERE shop = $1 AND (term = $2 AND last_sequence = $3::bigint) RETURNING 1
                )
                INSERT INTO cupcaked_log SELECT $1, $4, $7 FROM fenced RETURNING 1
                """, [term, String(lastSequence), String(row.lastSequence), String(isUploading), lease], row.lines
            ).count == 1
        }

        package func rows(after sequence: Int, byteLimit: Int) throws(SystemError) -> [SharedRow] {
            try run(
                """
                SELECT last_sequence, lines FROM (
                    SELECT *, sum(octet_length(lines)) OVER (ORDER BY last_sequence) - octet_length(lines) AS bytes_before
                    FROM cupcaked_log WHERE shop = $1 AND last_sequence > $2::bigint ORDER BY last_sequence LIMIT $4::bigint
                ) AS next WHERE bytes_before < $3::bigint ORDER BY last_sequence
                """, [String(sequence), String(byteLimit), String(byteLimit / 500 + 1)]
            ).map { SharedRow(lastSequence: Int(String(decoding: $0[0], as: UTF8.self)) ?? 0, lines: $0[1]) }
        }

        package func replace(_ row: SharedRow, with lines: [UInt8]) throws(SystemError) -> Bool {
            try run(
                "UPDATE cupcaked_log SET lines = $4 WHERE shop = $1 AND last_sequence = $2::bigint AND lines = $3 RETURNING 1",
                [String(row.lastSequence)], row.lines, lines
            ).count == 1
        }

        private var lease: String { "\(node.leaseSeconds) seconds" }

        /// The statement's parameters are the shop, the words, and then the texts.
        private func run(_ statement: String, _ words: [String], _ texts: [UInt8]...) throws(SystemError)
            -> [PostgresConnection.Row]
        {
            try connection.withLock { connection throws(SystemError) in
                let open = if let open = connection.take() { open } else { try connect() }
                let rows = try open.run(statement, ([node.shop] + words).map { Array($0.utf8) } + texts)
                connection = open
                return rows
            }
        }

        private func connect() throws(SystemError) -> PostgresConnection {
            let connection = try PostgresConnection(description, timeoutSeconds: min(max(node.leaseSeconds, 3), 10))
            try PostgresSchema.prepare(for: node.shop, on: connection)
            return connection
        }
    }

    extension SharedState {
        fileprivate init?(json: JSON) {
            guard let id = json["id"]?.string, let last = json["last"]?.int else { return nil }
            self.init(shopID: id, lastSequence: last)
            isUploading = json["uploading"]?.bool == true
            isRenewed = json["renewed"]?.bool == true
            leader = json["leader"]?.string
            if json["fsync"]?.bool != true {
                riskOfLoss = "the database has fsync off, so a power cut would lose confirmed orders; turn it on"
            } else if json["asynchronous"]?.bool != false {
                riskOfLoss =
                    "the database's replica is asynchronous, so a failover would lose confirmed orders; "
                    + "set synchronous_standby_names"
            }
            guard let nodes = json["nodes"] else { return }
            for (node, digests) in nodes.members {
                for (name, digest) in digests.members {
                    digestsByNode[node.string ?? "", default: [:]][name.string ?? ""] = digest.string
                }
            }
        }
    }
#endif
