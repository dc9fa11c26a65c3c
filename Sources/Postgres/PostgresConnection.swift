#if PostgreSQL
    import CLibPQ
    import Posix

    /// One libpq connection. A call fails once the server has been silent for the timeout, however long its answer takes
    /// to arrive. After any error the connection must be dropped.
    final class PostgresConnection {
        /// One row of a result. A null is empty.
        typealias Row = [[UInt8]]

        /// Set in each transaction, since a reload of the server or a pooler can change what a session has.
        ///
        /// - `synchronous_commit` makes the commit wait for the disk, and for the synchronous replica.
        /// - `client_min_messages` lets the warning through that says that this wait was cancelled.
        /// - `lock_timeout` ends a backend that queues behind such a wait. Each retry would otherwise leave one more.
        private static let transactionSettings = """
            SELECT set_config('synchronous_commit', 'on', true), set_config('client_min_messages', 'warning', true),
                set_config('lock_timeout', '2s', true)
            """
        private static let lockNotAvailable = "55P03"

        private let handle: OpaquePointer
        private let timeoutSeconds: Int
        /// The last warning that the server sent.
        private var warning: String?

        /// `description` is a libpq connection string. Its values override the defaults that are given here.
        init(_ description: String, timeoutSeconds: Int) throws(SystemError) {
            let parameters: KeyValuePairs = [
                "connect_timeout": "2", "target_session_attrs": "read-write", "fallback_application_name": "cupcaked",
                "dbname": description, "client_encoding": "UTF8",
            ]
            let connected = withCStrings(parameters.map { Array($0.key.utf8) }) { keys in
                withCStrings(parameters.map { Array($0.value.utf8) }) { PQconnectdbParams(keys, $0, 1) }
            }
            guard let connected else { throw Self.failure("out of memory") }
            handle = connected
            self.timeoutSeconds = timeoutSeconds
            guard PQstatus(handle) == CONNECTION_OK, PQsetnonblocking(handle, 1) == 0, PQenterPipelineMode(handle) == 1
            else { throw lastFailure }
            PQsetNoticeReceiver(
                handle,
                { connection, notice in
                    guard let connection, PostgresConnection.field("V", of: notice) == "WARNING" else { return }
                    Unmanaged<PostgresConnection>.fromOpaque(connection).takeUnretainedValue().warning =
                        PostgresConnection.field("M", of: notice)
                }, Unmanaged.passUnretained(self).toOpaque())
        }

        deinit { PQfinish(handle) }

        /// Why libpq cannot read a connection string, or nil if it can. The reason never repeats the string.
        static func fault(in description: String) -> String? {
            guard let options = PQconninfoParse(description, nil) else {
                return "is not a connection string that libpq can read"
            }
            PQconninfoFree(options)
            return nil
        }

        /// Runs one statement in a transaction of its own, and returns its rows once that has been committed.
        ///
        /// The whole transaction is sent at once, so it takes one round trip, and a node that freezes holds no lock.
        @discardableResult
        func run(_ statement: String, _ parameters: [[UInt8]] = []) throws(SystemError) -> [Row] {
            warning = nil
            try send("BEGIN ISOLATION LEVEL READ COMMITTED")
            try send(Self.transactionSettings)
            try send(statement, parameters)
            try send("COMMIT")
            guard PQpipelineSync(handle) == 1 else { throw lastFailure }

            var results: [[Row]] = []
            while true {
                try waitForResult()
                // A nil stands between two statements' results.
                guard let result = PQgetResult(handle) else { continue }
                defer { PQclear(result) }
                if PQresultStatus(result) == PGRES_PIPELINE_SYNC { break }
                results.append(try rows(in: result))
            }
            // A commit whose wait for the synchronous replica was cancelled succeeds with a warning, and is not safe.
            if let warning = warning.take() { throw Self.failure(warning) }
            guard results.count == 4 else { throw Self.failure("it did not answer each statement") }
            return results[2]
        }

        private func send(_ statement: String, _ parameters: [[UInt8]] = []) throws(SystemError) {
            let isSent = withCStrings(parameters) {
                PQsendQueryParams(handle, statement, Int32(parameters.count), nil, $0, nil, nil, 0)
            }
            guard isSent == 1 else { throw lastFailure }
        }

        private func waitForResult() throws(SystemError) {
            while true {
                let unsent = PQflush(handle)
                guard unsent >= 0, PQstatus(handle) == CONNECTION_OK else { throw lastFailure }
                if unsent == 0, PQisBusy(handle) == 0 { return }
                let milliseconds = timeoutSeconds * 1000
                guard try waitForInput(on: PQsocket(handle), orRoomToWrite: unsent > 0, milliseconds: milliseconds)
                else {
                    throw Self.failure("it did not answer within \(timeoutSeconds) s")
                }
                guard PQconsumeInput(handle) == 1 else { throw lastFailure }
            }
        }

        private func rows(in result: OpaquePointer) throws(SystemError) -> [Row] {
            guard Self.field("C", of: result) != Self.lockNotAvailable else {
                throw Self.failure("an earlier commit is still waiting; see whether the synchronous replica is away")
            }
            // Only the main message is shown. The details may quote a row, which has customers' addresses.
            guard [PGRES_COMMAND_OK, PGRES_TUPLES_OK].contains(PQresultStatus(result)) else {
                throw Self.field("M", of: result).map(Self.failure) ?? lastFailure
            }
            return (0..<PQntuples(result)).map { row in
                (0..<PQnfields(result)).map { column in
                    let length = Int(PQgetlength(result, row, column))
                    return Array(UnsafeRawBufferPointer(start: PQgetvalue(result, row, column), count: length))
                }
            }
        }

        private var lastFailure: SystemError {
            Self.failure(
                String(cString: PQerrorMessage(handle)).split(whereSeparator: \.isWhitespace).joined(separator: " "))
        }

        static func failure(_ reason: String) -> SystemError { SystemError("use the database", reason: reason) }

        private static func field(_ code: Unicode.Scalar, of result: OpaquePointer?) -> String? {
            PQresultErrorField(result, Int32(code.value)).map { String(cString: $0) }
        }
    }

    /// Lends the texts as a list of C strings that ends in a null pointer.
    private func withCStrings<Result>(_ texts: [[UInt8]], _ body: ([UnsafePointer<CChar>?]) -> Result) -> Result {
        var joined: [UInt8] = []
        var starts: [Int] = []
        for text in texts {
            starts.append(joined.count)
            joined += text
            joined.append(0)
        }
        return joined.withUnsafeBytes { bytes in
            body(starts.map { bytes.baseAddress?.advanced(by: $0).assumingMemoryBound(to: CChar.self) } + [nil])
        }
    }
#endif
