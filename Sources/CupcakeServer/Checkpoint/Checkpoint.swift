import Archive
import CupcakeCore
import Journal

/// What replaying the journal up to one record gives.
struct Checkpoint: Sendable {
    var shop = Shop().snapshot
    var index = LogIndex()
    var outline = Outline()
}

extension Checkpoint: Archivable {
    /// Raise it with any change to what an `Archivable` type writes, or to the layout of one that is saved as its bytes.
    static let layout = 2

    init(from archive: inout ArchiveReader) throws(UnusableArchive) {
        shop = try archive.read()
        index = try archive.read()
        outline = try archive.read()
    }

    func write(to archive: inout ArchiveWriter) { archive.write(shop, index, outline) }
}
