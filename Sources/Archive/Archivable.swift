/// A value that can be saved, for the same version of this program to load on the same kind of machine.
///
/// An archive has no names and no types in it, so `init` must read just what `write` wrote, in the same order.
package protocol Archivable {
    init(from archive: inout ArchiveReader) throws(UnusableArchive)

    func write(to archive: inout ArchiveWriter)
}

package struct UnusableArchive: Error {
    package let reason: String

    package init(_ reason: String) { self.reason = reason }
}

/// A value that holds no reference is saved as its bytes.
extension Archivable where Self: BitwiseCopyable {
    package init(from archive: inout ArchiveReader) throws(UnusableArchive) {
        self = try archive.readBytes(count: MemoryLayout<Self>.size).withUnsafeBytes { $0.loadUnaligned(as: Self.self) }
    }

    package func write(to archive: inout ArchiveWriter) { withUnsafeBytes(of: self) { archive.bytes += $0 } }
}

extension Int: Archivable {}
extension UInt16: Archivable {}
extension UInt32: Archivable {}

extension String: Archivable {
    package init(from archive: inout ArchiveReader) throws(UnusableArchive) {
        self.init(decoding: try archive.readBytes(count: archive.read()), as: UTF8.self)
    }

    package func write(to archive: inout ArchiveWriter) {
        archive.write(utf8.count)
        archive.bytes += utf8
    }
}

extension Array: Archivable where Element: Archivable {
    package init(from archive: inout ArchiveReader) throws(UnusableArchive) {
        self.init()
        for _ in 0..<(try Int(from: &archive)) { append(try archive.read()) }
    }

    package func write(to archive: inout ArchiveWriter) {
        archive.write(count)
        for element in self { element.write(to: &archive) }
    }
}

extension Set: Archivable where Element: Archivable {
    package init(from archive: inout ArchiveReader) throws(UnusableArchive) { self.init(try [Element](from: &archive)) }

    package func write(to archive: inout ArchiveWriter) { archive.write(Array(self)) }
}

extension Dictionary: Archivable where Key: Archivable, Value: Archivable {
    package init(from archive: inout ArchiveReader) throws(UnusableArchive) {
        self.init(zip(try [Key](from: &archive), try [Value](from: &archive))) { first, _ in first }
    }

    package func write(to archive: inout ArchiveWriter) { archive.write(Array(keys), Array(values)) }
}

extension ClosedRange: Archivable where Bound: Archivable {
    package init(from archive: inout ArchiveReader) throws(UnusableArchive) {
        self = try Bound(from: &archive)...Bound(from: &archive)
    }

    package func write(to archive: inout ArchiveWriter) { archive.write(lowerBound, upperBound) }
}
