import Journal
import Posix

/// A model of one shop in a shared database, with a clock that the test moves. Each test uses it from one thread.
final class ModelDatabase: @unchecked Sendable {
    var seconds = 0
    var rows: [SharedRow] = []
    var shopID = "model"
    /// Without fencing, any node's append is stored, in the place of any row that it overlaps.
    var isFenced = true
    fileprivate var term: String?
    fileprivate var leader: String?
    fileprivate var leaseEnd = 0
    fileprivate var isUploading = false
    fileprivate var digests: [String: [String: String]] = [:]

    var lastSequence: Int { rows.last?.lastSequence ?? 0 }

    func connect(as node: ClusterNode) -> any SharedDatabase { ModelConnection(database: self, node: node) }
}

private struct ModelConnection: SharedDatabase {
    let database: ModelDatabase
    let node: ClusterNode

    func checkIn(renewing term: String?, digests: [String: String]) -> SharedState {
        var state = SharedState(shopID: database.shopID, lastSequence: database.lastSequence)
        state.isUploading = database.isUploading
        state.leader = database.leaseEnd > database.seconds ? database.leader : nil
        state.isRenewed = term != nil && term == database.term
        state.digestsByNode = database.digests
        database.digests[node.name] = digests
        if state.isRenewed { renew() }
        return state
    }

    func acquire(term: String, after former: String?, at lastSequence: Int, toUpload: Bool) -> Bool {
        let isFree = database.leaseEnd <= database.seconds || former != nil && former == database.term
        guard lastSequence == database.lastSequence, toUpload || !database.isUploading,
            isFree || toUpload && lastSequence == 0 && !database.isUploading
        else { return false }
        database.term = term
        database.leader = node.name
        database.isUploading = toUpload
        renew()
        return true
    }

    func release(term: String) {
        guard term == database.term else { return }
        database.term = nil
        database.leaseEnd = database.seconds
    }

    func append(_ row: SharedRow, after lastSequence: Int, term: String, isUploading: Bool) -> Bool {
        guard term == database.term && lastSequence == database.lastSequence || !database.isFenced else { return false }
        database.rows.removeAll { $0.lastSequence > lastSequence }
        database.rows.append(row)
        database.isUploading = isUploading
        renew()
        return true
    }

    func rows(after sequence: Int, byteLimit: Int) -> [SharedRow] {
        Array(database.rows.filter { $0.lastSequence > sequence }.prefix(byteLimit == 1 ? 1 : 8))
    }

    func replace(_ row: SharedRow, with lines: [UInt8]) -> Bool {
        guard
            let index = database.rows.firstIndex(where: { $0.lastSequence == row.lastSequence && $0.lines == row.lines }
            )
        else { return false }
        database.rows[index] = SharedRow(lastSequence: row.lastSequence, lines: lines)
        return true
    }

    private func renew() { database.leaseEnd = database.seconds + node.leaseSeconds }
}

/// A connection whose requests or replies can be lost. Each test uses it from one thread.
final class LossyConnection: SharedDatabase, @unchecked Sendable {
    enum Loss: CaseIterable {
        case request, reply
    }

    /// Asked before each call.
    var nextLoss: () -> Loss? = { nil }
    private let database: any SharedDatabase

    init(to database: any SharedDatabase) { self.database = database }

    func checkIn(renewing term: String?, digests: [String: String]) throws(SystemError) -> SharedState {
        try call { () throws(SystemError) in try database.checkIn(renewing: term, digests: digests) }
    }

    func acquire(term: String, after former: String?, at lastSequence: Int, toUpload: Bool) throws(SystemError) -> Bool
    {
        try call { () throws(SystemError) in
            try database.acquire(term: term, after: former, at: lastSequence, toUpload: toUpload)
        }
    }

    func release(term: String) throws(SystemError) {
        try call { () throws(SystemError) in try database.release(term: term) }
    }

    func append(_ row: SharedRow, after lastSequence: Int, term: String, isUploading: Bool) throws(SystemError) -> Bool
    {
        try call { () throws(SystemError) in
            try database.append(row, after: lastSequence, term: term, isUploading: isUploading)
        }
    }

    func rows(after sequence: Int, byteLimit: Int) throws(SystemError) -> [SharedRow] {
        try call { () throws(SystemError) in try database.rows(after: sequence, byteLimit: byteLimit) }
    }

    func replace(_ row: SharedRow, with lines: [UInt8]) throws(SystemError) -> Bool {
        try call { () throws(SystemError) in try database.replace(row, with: lines) }
    }

    private func call<Value>(_ body: () throws(SystemError) -> Value) throws(SystemError) -> Value {
        guard let loss = nextLoss() else { return try body() }
        if loss == .reply { _ = try body() }
        throw SystemError("use the database", reason: "the \(loss) was lost")
    }
}
