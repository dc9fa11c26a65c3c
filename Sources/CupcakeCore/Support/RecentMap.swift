import Archive

/// A dictionary that remembers at least its latest `generationSize` entries, and at most twice as many.
package struct RecentMap<Key: Hashable, Value> {
    private let generationSize: Int
    private var newer: [Key: Value] = [:]
    private var older: [Key: Value] = [:]

    package init(generationSize: Int) { self.generationSize = generationSize }

    package subscript(key: Key) -> Value? {
        get { newer[key] ?? older[key] }
        set {
            if newer.count >= generationSize { (older, newer) = (newer, [:]) }
            older[key] = nil
            newer[key] = newValue
        }
    }
}

extension RecentMap: Archivable where Key: Archivable, Value: Archivable {
    package init(from archive: inout ArchiveReader) throws(UnusableArchive) {
        generationSize = try archive.read()
        newer = try archive.read()
        older = try archive.read()
    }

    package func write(to archive: inout ArchiveWriter) { archive.write(generationSize, newer, older) }
}

extension RecentMap: Sendable where Key: Sendable, Value: Sendable {}
