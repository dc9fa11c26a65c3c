import JSON
import Posix

/// How far the journal is known to reach. The marker is a separate file, so that the loss of the journal's end is noticed.
package struct EndMarker: Sendable {
    let segment: Int
    /// The records up to this one were synced.
    package let sequence: Int
    /// Whether the journal was closed there, so that at most a seal follows.
    package let isClosed: Bool

    private static let format = 1
    package static let start = EndMarker(segment: 1, sequence: 0, isClosed: false)

    /// Nil if the file is missing or broken. The journal can be read without it.
    package static func read(from disk: any Disk, path: String = Layout.marker) throws(JournalError) -> EndMarker? {
        let text = try journaling { () throws(SystemError) in try disk.contents(of: path) }
        guard let json = try? JSON(parsing: text ?? []) else { return nil }
        guard json["v"]?.int ?? 0 <= Self.format else { throw .newerFormat("\(disk.location)/\(path)") }
        guard let segment = json["segment"]?.int, (1...Layout.mostSegments).contains(segment),
            let sequence = json["seq"]?.int, (-1..<Record.sequenceLimit).contains(sequence)
        else { return nil }
        return EndMarker(segment: segment, sequence: sequence, isClosed: json["closed"]?.bool == true)
    }

    package func write(to disk: any Disk) throws(SystemError) {
        let text = JSONWriter.object {
            $0.member("v", Self.format)
            $0.member("segment", segment)
            $0.member("seq", sequence)
            $0.member("closed", isClosed)
        }
        try disk.replace(Layout.marker, with: text + [0x0A])
        // Only a directory that a daemon has served from has the copy.
        if try disk.exists(Layout.markerCopy) {
            try disk.replace(Layout.markerCopy, with: text + [0x0A], durably: false)
        }
    }
}
