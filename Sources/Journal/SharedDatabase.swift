import Posix

/// One shop's log in a database that several nodes share, and the lease that says which of them leads.
///
/// A node leads for a term, which it names with random text. Only the present term can append, and only at the log's
/// end, so safety rests on no clock. After an error, a call that changes something may have taken effect all the same.
package protocol SharedDatabase: Sendable {
    /// Notes that this node is there, and renews its lease if `term` is the present one.
    ///
    /// The check-in is itself a commit. So the records that the result counts have reached the synchronous replica.
    func checkIn(renewing term: String?, digests: [String: String]) throws(SystemError) -> SharedState

    /// Starts a term, if the log ends at `lastSequence` and the lease has run out or is that of the `former` term.
    ///
    /// An upload may also take the lease on an empty log, and only an upload can follow one that is unfinished.
    func acquire(term: String, after former: String?, at lastSequence: Int, toUpload: Bool) throws(SystemError) -> Bool

    /// Ends the term, so that another node can lead at once.
    func release(term: String) throws(SystemError)

    /// Returns false, and stores nothing, unless `term` is the present one and the log ends at `lastSequence`.
    func append(_ row: SharedRow, after lastSequence: Int, term: String, isUploading: Bool) throws(SystemError) -> Bool

    /// The rows that have records after this one: at least one if there are any, and no more once they reach the limit.
    func rows(after sequence: Int, byteLimit: Int) throws(SystemError) -> [SharedRow]

    /// Returns false, and changes nothing, if the row is no longer as it was read.
    func replace(_ row: SharedRow, with lines: [UInt8]) throws(SystemError) -> Bool
}

/// Who a node is in its cluster.
package struct ClusterNode: Equatable, Sendable {
    package let shop: String
    package let name: String
    package let leaseSeconds: Int
    /// Whether it leads even where the database has a `riskOfLoss`.
    package let acceptsDataLoss: Bool

    package init(shop: String, name: String, leaseSeconds: Int, acceptsDataLoss: Bool = false) {
        self.shop = shop
        self.name = name
        self.leaseSeconds = leaseSeconds
        self.acceptsDataLoss = acceptsDataLoss
    }
}

/// One row of the shared log: consecutive records, as the journal writes them.
package struct SharedRow: Sendable {
    package let lastSequence: Int
    package let lines: [UInt8]

    package init(lastSequence: Int, lines: [UInt8]) {
        self.lastSequence = lastSequence
        self.lines = lines
    }
}

/// What the database says of a shop.
package struct SharedState: Sendable {
    /// Chosen at random when the shop was first seen there.
    package let shopID: String
    package let lastSequence: Int
    /// Whether the log is only the start of some node's journal.
    package var isUploading = false
    /// Nil if the lease has run out.
    package var leader: String?
    /// Whether the caller's term is the present one.
    package var isRenewed = false
    /// By name, the digests that nodes have lately checked in with. The caller's name has those of the check-in before.
    package var digestsByNode: [String: [String: String]] = [:]
    /// How the database's own settings could lose a committed record, and what to change. Nil if they cannot.
    package var riskOfLoss: String?

    package init(shopID: String, lastSequence: Int) {
        self.shopID = shopID
        self.lastSequence = lastSequence
    }
}
