import CupcakeCore
import CupcakeRecords
import JSON
import Journal
import Posix

/// The part of a cluster's node that talks to the database. It runs on the thread that appends, so the journal never
/// has two writers.
struct ClusterMember {
    /// What one step found.
    struct Report: Sendable {
        enum Outcome: Sendable {
            case leading
            case following
            /// It has copied or uploaded the records up to `done`, and should go on at once.
            case transferring(done: Int, total: Int, isUpload: Bool)
            /// It will not lead on a database that could lose a confirmed order.
            case declining(String)
            /// Something failed that may work the next time.
            case failed(String)
            /// The journal and the database have different histories. That takes a person.
            case conflict(String)
        }

        var outcome = Outcome.following
        var leader: String?
        /// The records that the step added to the journal. A seal has no event.
        var records: [(sequence: Int, position: Position, event: Event?)] = []
        /// What is wrong with the nodes' settings, such as two different menus.
        var settingsProblems: [String] = []
    }

    private struct Conflict: Error {
        let message: String
    }

    private static let bytesInStep = 1 << 20
    /// How many of the last records are compared with the database's.
    private static let comparedRecords = 16

    private let log: SharedLog
    private let database: any SharedDatabase
    private let disk: any Disk
    private let node: ClusterNode
    private var membership: Membership?
    private var comparison: NodeComparison
    /// The last term that this node asked for, and the last that it is known to have got.
    private var askedTerm: String?
    private var heldTerm: String?
    /// Whether the journal has been compared with the database. An error clears it, since a reconnection may reach another server.
    private var isCompared = false

    /// `processID` is random text that tells this process from another with the same node name.
    init(log: SharedLog, database: any SharedDatabase, disk: any Disk, node: ClusterNode, processID: String)
        throws(SystemError)
    {
        comparison = NodeComparison(name: node.name, processID: processID)
        self.log = log
        self.database = database
        self.disk = disk
        self.node = node
        membership = try Membership.read(from: disk)
    }

    /// A leader renews its lease. Any other node copies what is new, and takes the lease if it can, as `newTerm`.
    mutating func step(isLeading: Bool, newTerm: String, digests: [String: String]) -> Report {
        var report = Report()
        if !isLeading { log.term.withLock { $0 = nil } }
        do {
            let digests = comparison.signed(digests)
            let state = try database.checkIn(renewing: isLeading ? heldTerm : nil, digests: digests)
            report.leader = state.isUploading ? nil : state.leader
            report.settingsProblems = comparison.problems(between: digests, and: state.digestsByNode)
            if let risk = state.riskOfLoss, !node.acceptsDataLoss {
                report.outcome = .declining(
                    "this node will not lead: \(risk), or accept that with cluster.acceptDataLoss")
                // Without its term it cannot append, whether or not the database hears of this.
                try? resign()
                isCompared = false
            } else if isLeading {
                // After an append whose outcome was unknown, the log may be ahead. The node then catches up as a standby.
                if state.isRenewed, state.lastSequence == log.journal.lastSequence { report.outcome = .leading }
                isCompared = false
            } else {
                try follow(state, newTerm: newTerm, report: &report)
            }
        } catch {
            isCompared = false
            report.outcome = (error as? Conflict).map { .conflict($0.message) } ?? .failed("\(error)")
        }
        return report
    }

    /// Lets another node lead at once.
    func resign() throws(SystemError) {
        guard let term = log.term.withLock({ $0.take() }) else { return }
        try database.release(term: term)
    }

    private mutating func follow(_ state: SharedState, newTerm: String, report: inout Report) throws {
        let isAhead = log.journal.lastSequence > state.lastSequence
        if !isCompared || isAhead || membership?.shopID != state.shopID { try compare(with: state) }
        guard !isAhead else { return try upload(to: state, newTerm: newTerm, report: &report) }
        try join(state)
        guard !state.isUploading else {
            report.outcome = .failed("node \(state.leader ?? "that began it") must finish uploading its journal")
            return
        }
        if log.journal.lastSequence < state.lastSequence { report.records = try copy(through: state.lastSequence) }
        if log.journal.lastSequence < state.lastSequence {
            report.outcome = .transferring(done: log.journal.lastSequence, total: state.lastSequence, isUpload: false)
        } else if state.leader == nil || state.leader == node.name,
            try acquire(newTerm, at: state.lastSequence, toUpload: false)
        {
            log.term.withLock { $0 = newTerm }
            report.outcome = .leading
            report.leader = node.name
        }
    }

    /// An earlier request may have started its term although its answer was lost. So both terms are tried as the former.
    private mutating func acquire(_ term: String, at lastSequence: Int, toUpload: Bool) throws(SystemError) -> Bool {
        for former in heldTerm == askedTerm ? [heldTerm] : [heldTerm, askedTerm] {
            askedTerm = term
            guard try database.acquire(term: term, after: former, at: lastSequence, toUpload: toUpload) else {
                continue
            }
            heldTerm = term
            return true
        }
        askedTerm = heldTerm
        return false
    }

    private mutating func join(_ state: SharedState) throws(SystemError) {
        let joined = Membership(shop: node.shop, shopID: state.shopID)
        guard membership != joined else { return }
        try joined.write(to: disk)
        membership = joined
    }

    // MARK: Moving records

    /// A row beyond `last` is left for the next step, since it may not be safe yet.
    private func copy(through last: Int) throws -> [(sequence: Int, position: Position, event: Event?)] {
        let after = log.journal.lastSequence
        let rows = try database.rows(after: after, byteLimit: Self.bytesInStep).filter { $0.lastSequence <= last }
        guard let records = FramedRecords(copying: rows.flatMap(\.lines), after: after), !rows.isEmpty else {
            throw Conflict(message: "the database has lost or damaged records after number \(after); \(Self.remedy)")
        }
        let lines = records.lines
        let events = try lines.map { sequence, line in
            guard let event = Event.inRecord(line, withDetails: false) else {
                throw Conflict(message: "record \(sequence) was written by a newer version; install that on this node")
            }
            return event
        }
        let positions = try log.journal.appendCopy(of: records)
        return lines.indices.map { (lines[$0].sequence, positions[$0], events[$0]) }
    }

    private mutating func upload(to state: SharedState, newTerm: String, report: inout Report) throws {
        guard try acquire(newTerm, at: state.lastSequence, toUpload: true) else {
            report.outcome = .failed("another node is uploading its journal")
            return
        }
        try join(state)
        let row = try log.journal.row(after: state.lastSequence)
        let total = log.journal.lastSequence
        guard try database.append(row, after: state.lastSequence, term: newTerm, isUploading: row.lastSequence < total)
        else { return }
        report.outcome = .transferring(done: row.lastSequence, total: total, isUpload: true)
    }

    // MARK: Comparing histories

    private static let remedy = "nothing was changed; see \"When the database is wrong\" in the cluster's manual"

    /// Throws a conflict unless the journal is the start of the database's log, or is to be uploaded to it.
    private mutating func compare(with state: SharedState) throws {
        let own = log.journal.lastSequence
        let shop = "shop \"\(node.shop)\" in the database"
        if own > 0, let membership, membership.shopID != state.shopID {
            let what =
                state.lastSequence == 0
                ? "is empty, so the database has lost its records or is another one" : "is another shop"
            throw Conflict(
                message:
                    "this node's journal belongs to shop \"\(membership.shop)\" of a cluster, but \(shop) \(what); \(Self.remedy)"
            )
        }
        let common = min(own, state.lastSequence)
        guard try common == 0 || endsAlike(at: common) else {
            throw Conflict(
                message:
                    "this node's journal is different from that of \(shop), at or before record \(common); \(Self.remedy)"
            )
        }
        guard own <= state.lastSequence || state.isUploading || state.lastSequence == 0 && membership == nil else {
            throw Conflict(
                message:
                    "the database has lost records: this node has \(own), and \(shop) only \(state.lastSequence); \(Self.remedy)"
            )
        }
        isCompared = true
    }

    private func endsAlike(at last: Int) throws -> Bool {
        let after = max(last - Self.comparedRecords, 0)
        var shared: [UInt8] = []
        var cursor = after
        while cursor < last, let row = try database.rows(after: cursor, byteLimit: 1).first {
            shared += row.lines
            cursor = row.lastSequence
        }
        return Self.contents(of: shared, in: after + 1...last)
            == Self.contents(of: try log.journal.row(after: after).lines, in: after + 1...last)
    }

    /// What each record holds, apart from what differs between nodes: its batch, and details that one has erased.
    private static func contents(of lines: [UInt8], in sequences: ClosedRange<Int>) -> [[UInt8]] {
        lines.split(separator: 0x0A).compactMap { line in
            guard let json = try? JSON(parsing: Array(line)), let sequence = json["seq"]?.int,
                sequences.contains(sequence), json["gap"] == nil
            else { return nil }
            let record = EventRecord(json: json).map { $0.withoutDetails() ?? $0 }
            return JSONWriter.object {
                $0.member("seq", sequence)
                $0.member("term", json["term"]?.string)
                record?.writeMembers(to: &$0)
            }
        }
    }
}
