import CupcakeCore
import CupcakeProtocol
import JSON
import Journal
import Posix
import Postgres
import Sodium

/// The settings' `cluster`.
struct ClusterSettings: Equatable, Sendable {
    /// A libpq connection string.
    let database: String
    let node: ClusterNode

    init(_ fields: inout Fields) {
        database = fields.required("database") ?? ""
        node = ClusterNode(
            shop: fields.name("shop") ?? "main", name: fields.name("node") ?? ThisProcess.hostName,
            leaseSeconds: fields.number("leaseSeconds", in: 1...300) ?? 5,
            acceptsDataLoss: fields.optional("acceptDataLoss") ?? false)
        #if PostgreSQL
            if let fault = PostgresDatabase.fault(in: database) {
                fields.fault("database", .badFormat, "\(fault); write one such as \"host=db1,db2 dbname=cupcaked\"")
            }
        #else
            fields.fault("database", .notOffered, Self.missingSupport)
        #endif
    }

    private static let missingSupport =
        "this cupcaked was built without PostgreSQL; install libpq-dev, and build it with `make release` or `swift build --traits PostgreSQL`"

    /// A new connection, which is made at its first use.
    func connect() throws(Failure) -> any SharedDatabase {
        #if PostgreSQL
            PostgresDatabase(database, as: node)
        #else
            throw Failure(.badSettings, Self.missingSupport)
        #endif
    }
}

extension Settings {
    /// Hashes of the settings that must be the same on every node. Each key is what a message calls that setting.
    func makeDigests() -> [String: String] {
        let texts = [
            "server key": Array((secretKey?.publicKey.z85 ?? "").utf8),
            "list of clients": clients.values.sorted { $0.publicKey < $1.publicKey }.flatMap {
                JSONWriter.object($0.writeMembers)
            },
        ]
        return texts.mapValues { String($0.withUnsafeBufferPointer(Sodium.blake2b), radix: 16) }
    }
}
