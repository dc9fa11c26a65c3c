#if PostgreSQL
    import Posix

    /// The daemon's tables. It makes them itself, in the first schema of its user's search path.
    enum PostgresSchema {
        private static let version = 1

        /// The lock keeps two nodes that start together from both making the tables.
        private static let creation = """
            DO $$ BEGIN
                IF to_regclass('cupcaked_schema') IS NOT NULL THEN RETURN; END IF;
                PERFORM pg_advisory_xact_lock(hashtext('cupcaked_schema'));
                CREATE TABLE IF NOT EXISTS cupcaked_schema (version integer PRIMARY KEY);
                CREATE TABLE IF NOT EXISTS cupcaked_shops (
                    shop text PRIMARY KEY, id text NOT NULL, last_sequence bigint NOT NULL DEFAULT 0,
                    is_uploading boolean NOT NULL DEFAULT false, term text, leader text,
                    lease_until timestamptz NOT NULL DEFAULT now());
                CREATE TABLE IF NOT EXISTS cupcaked_log (
                    shop text, last_sequence bigint, lines text NOT NULL, PRIMARY KEY (shop, last_sequence));
                CREATE TABLE IF NOT EXISTS cupcaked_nodes (
                    shop text, node text, seen_at timestamptz NOT NULL, digests jsonb NOT NULL, PRIMARY KEY (shop, node));
                INSERT INTO cupcaked_schema VALUES (\(version)) ON CONFLICT DO NOTHING;
            END $$
            """

        /// Keeps the records out of `pg_stats`, where no erasure could reach them.
        ///
        /// Giving the column its own type again drops the statistics that it has. That also resets its compression, which
        /// is therefore set last. Without lz4 the log is only slower.
        private static let columnSettings = """
            DO $$ BEGIN
                IF (SELECT attstattarget FROM pg_attribute WHERE attrelid = 'cupcaked_log'::regclass AND attname = 'lines') = 0
                THEN RETURN; END IF;
                ALTER TABLE cupcaked_log ALTER lines TYPE text, ALTER lines SET STATISTICS 0;
                BEGIN
                    EXECUTE 'ALTER TABLE cupcaked_log ALTER lines SET COMPRESSION lz4';
                EXCEPTION WHEN syntax_error OR feature_not_supported THEN NULL;
                END;
            END $$
            """

        /// Makes what is missing, and refuses a database that could garble a record.
        static func prepare(for shop: String, on connection: PostgresConnection) throws(SystemError) {
            try connection.run(creation)
            let facts = try connection.run(
                "SELECT max(version), current_setting('server_encoding') FROM cupcaked_schema"
            )
            .flatMap { $0.map { String(decoding: $0, as: UTF8.self) } }
            guard facts.first == String(version) else {
                throw PostgresConnection.failure(
                    "its tables are from a newer cupcaked; install that version on this node")
            }
            guard facts.last == "UTF8" || facts.last == "SQL_ASCII" else {
                throw PostgresConnection.failure("it cannot hold every name; create it with ENCODING 'UTF8'")
            }
            try connection.run(columnSettings)
            try connection.run(
                """
                INSERT INTO cupcaked_shops (shop, id) SELECT $1, md5(random()::text || clock_timestamp()::text)
                WHERE NOT EXISTS (SELECT FROM cupcaked_shops WHERE shop = $1) ON CONFLICT DO NOTHING
                """, [Array(shop.utf8)])
        }
    }
#endif
