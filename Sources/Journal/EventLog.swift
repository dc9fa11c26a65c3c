import Archive
import Posix

/// A durable sequence of records, which knows nothing of what they mean. Every call may wait for storage.
///
/// One thread appends, and one redacts. Any thread may read at the same time, and sees only committed records.
package protocol EventLog: Sendable {
    /// Stores the payloads as records, after all earlier ones.
    ///
    /// With no payloads it writes a seal, which proves later that the records before it were committed.
    func append(_ payloads: [Payload]) -> AppendOutcome

    /// Returns a reader for one job on one thread.
    func makeReader() -> any RecordReader

    /// Returns some of the records that follow a sequence number. A page holds about 64 KiB.
    func page(after sequence: Int) -> LogPage

    /// Replaces what some records hold, and keeps their positions. Later records are replaced first.
    ///
    /// It returns once these and all earlier redactions are durable. After an error, any of them may have been made.
    func redact(_ redactions: [Redaction]) throws(JournalError)

    /// Notes that this is the log's end. Nothing may be appended afterwards.
    func close() throws(SystemError)
}

package enum AppendOutcome: Sendable {
    /// The records survive any crash. They stand at these positions, and the log now ends at `lastSequence`.
    case committed([Position], lastSequence: Int)
    /// None of the records is stored, or ever will be.
    case refused(SystemError)
    /// The records may turn out to be stored. A later append that is committed shows that they are not.
    case unknown(SystemError)
}

package protocol RecordReader: AnyObject {
    /// The record's line, once its checksum has been found right.
    func line(at position: Position) throws(JournalError) -> [UInt8]
}

/// Where a record starts.
package struct Position: Archivable, BitwiseCopyable, Comparable, Sendable {
    let segment: UInt32
    let offset: UInt32

    package static let nowhere = Position(segment: 0, offset: 0)

    init(segment: Int, offset: Int) {
        self.segment = UInt32(segment)
        self.offset = UInt32(clamping: offset)
    }

    package static func < (left: Position, right: Position) -> Bool {
        (left.segment, left.offset) < (right.segment, right.offset)
    }
}

/// A run of the log, for a follower that reads on from its cursor.
package struct LogPage: Sendable {
    /// Without the log's own records, such as seals.
    package var records: [(sequence: Int, line: [UInt8])] = []
    /// The cursor to go on from. It is past any record that could not be read, so one bad record stops no follower.
    package var cursor: Int
    /// Why some records of the run are missing from the page.
    package var failure: JournalError?
}

/// What a record is to hold: a JSON object with at least one member.
package struct Payload: Sendable {
    let object: [UInt8]
    /// Older than the newest only for a record that is copied as it was.
    let format: Int

    package init(_ object: [UInt8], format: Int = Record.newestFormat) {
        self.object = object
        self.format = format
    }
}

/// A new payload for a record. It must be no longer than the old one.
package struct Redaction: Sendable {
    let position: Position
    let payload: Payload

    package init(at position: Position, _ payload: Payload) {
        self.position = position
        self.payload = payload
    }
}
