import JSON
import Posix

/// The event log in a shared database. A local journal is its copy, and serves every read.
package final class SharedLog: EventLog {
    package let journal: Journal
    /// The term in which this node leads, or nil while it may not append.
    package let term = Locked<String?>(nil)
    /// One connection for appends and one for redactions, so that neither waits for the other.
    private let appending: any SharedDatabase
    private let redacting: any SharedDatabase

    package init(copiedTo journal: Journal, appending: any SharedDatabase, redacting: any SharedDatabase) {
        self.journal = journal
        self.appending = appending
        self.redacting = redacting
    }

    package func append(_ payloads: [Payload]) -> AppendOutcome {
        let notLeading = SystemError("write to the database", reason: "this node does not lead, or is catching up")
        guard let term = term.withLock({ $0 }) else { return .refused(notLeading) }
        let last = journal.lastSequence
        // The term makes a seal unlike that of any other history of the shop.
        let seal = Payload(Array(#"{"seal":true,"term":"\#(term)"}"#.utf8))
        let records =
            payloads.isEmpty
            ? FramedRecords(seal: seal, sequence: last + 1) : FramedRecords(payloads, firstSequence: last + 1)
        do {
            let row = SharedRow(lastSequence: records.nextSequence - 1, lines: records.text)
            guard try appending.append(row, after: last, term: term, isUploading: false) else {
                return .refused(notLeading)
            }
            let positions = try journal.appendCopy(of: records)
            return .committed(payloads.isEmpty ? [] : positions, lastSequence: row.lastSequence)
        } catch {
            // If the row did arrive, the log no longer ends where this node thinks, so its next append is refused.
            return .unknown(error)
        }
    }

    package func makeReader() -> any RecordReader { journal.makeReader() }

    package func page(after sequence: Int) -> LogPage { journal.page(after: sequence) }

    /// The copy goes last. While it has the old records, this node knows that the work is unfinished.
    package func redact(_ redactions: [Redaction]) throws(JournalError) {
        let reader = journal.makeReader()
        var payloads: [Int: Payload] = [:]
        for redaction in redactions {
            guard let record = Record(line: try reader.line(at: redaction.position)) else { continue }
            payloads[record.sequence] = redaction.payload
        }
        for sequence in payloads.keys.sorted(by: >) where payloads[sequence] != nil {
            try journaling { () throws(SystemError) in try redactRow(having: sequence, takingFrom: &payloads) }
        }
        try journal.redact(redactions)
    }

    package func close() throws(SystemError) { try journal.closeCopy() }

    /// Every node redacts what it is told to erase, so another may change the row between the read and the write.
    private func redactRow(having sequence: Int, takingFrom payloads: inout [Int: Payload]) throws(SystemError) {
        for _ in 1...10 {
            guard let row = try redacting.rows(after: sequence - 1, byteLimit: 1).first else { break }
            var lines: [UInt8] = []
            var done: [Int] = []
            for line in row.lines.split(separator: 0x0A).map({ $0 + [0x0A] as [UInt8] }) {
                guard let record = Record(line: line), !record.isGap, let payload = payloads[record.sequence] else {
                    lines += line
                    continue
                }
                lines += Record.line(payload, sequence: record.sequence, batch: record.batch)
                done.append(record.sequence)
            }
            guard done.contains(sequence) else { break }
            // The row is written even if it is unchanged, since only a commit of one's own shows that it is safe.
            guard try redacting.replace(row, with: lines) else { continue }
            for sequence in done { payloads[sequence] = nil }
            return
        }
        throw SystemError(
            "erase record \(sequence) from the database", reason: "it is not there yet, or keeps changing")
    }
}
