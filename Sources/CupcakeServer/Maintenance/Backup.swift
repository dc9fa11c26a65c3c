import CupcakeCore
import Journal
import Posix

/// A backup is a data directory without order files. Its marker is written last, and shows that it is complete.
extension Maintenance {
    package func backUp(to path: String) throws -> [String] {
        _ = try scanner()
        let destination = try makeBackupDirectory(at: path)
        guard try destination.names(in: ".").isEmpty else {
            throw Failure(.other, "\(destination.location) is not empty; name a new directory")
        }
        return [try backUp(to: destination).report(from: disk.location, to: destination.location)]
    }

    /// Opens and locks a directory, which is made for the data's owner if it is new or empty.
    func makeBackupDirectory(at path: String) throws -> any Disk {
        let path = Path.absolute(path)
        try Path.makeDirectories(path)
        if ThisProcess.isRoot, try Directory(path).names(in: ".").isEmpty {
            Path.copyOwner(of: disk.location, to: path)
        }
        try Directory(Path.directory(of: path)).syncDirectory(".")
        return try Directory.claiming(path, asOwner: true)
    }

    /// Copies the journal, finishes in the copy any erasure that the daemon has not, and verifies the copy.
    func backUp(to destination: any Disk) throws -> Contents {
        let sharesDisk = try destination.status(of: ".").identity.device == disk.status(of: ".").identity.device
        try copyJournal(to: destination) { segment in
            guard sharesDisk, destination.isNearlyFull else { return Array(segment.bytes[..<segment.length]) }
            throw Failure(.other, "the disk is nearly full, and what is left is kept for the journal; make room")
        }
        let erased = try RecordedErasures(in: [destination]).all
        try StrayCopies(of: erased, under: [Layout.journal], on: destination).erase()
        try Journal(destination) { _ in }.close()
        return try Maintenance(disk: destination).read { _ in }
    }

    /// Writes what `text` gives for each segment, once that segment has been found sound.
    func copyJournal(to destination: any Disk, text: (Segment) throws -> [UInt8]) throws {
        try destination.makeDirectory(Layout.journal)
        try read { segment in try destination.replace(Layout.segment(segment.number), with: text(segment)) }
    }
}

extension Maintenance.Contents {
    func report(from source: String, to destination: String) -> String {
        "Copied \(records) records, \(orders) orders, from \(source) to \(destination), and verified them."
    }
}
