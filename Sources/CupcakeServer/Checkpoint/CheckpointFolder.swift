import Archive
import CupcakeProtocol
import JSON
import Journal
import Posix

/// A checkpoint on disk: a file for each page of its large arrays, and a manifest with the rest.
///
/// It is only a cache, so nothing is synced. Whatever a power cut spoils fails its checksum, and the start replays.
struct CheckpointFolder: Sendable {
    private static let manifest = "manifest"
    private static let heading = Array("cupcaked \(productVersion) checkpoint \(Checkpoint.layout)\n".utf8)

    private let disk: any Disk
    /// By name, the checksums of the pages that the manifest lists.
    private var checksums: [String: UInt32] = [:]

    init(_ disk: any Disk) { self.disk = disk }

    /// Nil if there is no checkpoint. Throws if it is damaged, or was not made from this journal.
    mutating func load() throws(UnusableArchive) -> Checkpoint? {
        guard let manifest = try contents(of: Self.manifest) else { return nil }
        guard manifest.starts(with: Self.heading) else { throw UnusableArchive("it is from another version") }
        let checked = manifest.dropLast(4)
        guard Self.ending(for: checked).elementsEqual(manifest.suffix(4)) else { throw Self.damage(in: Self.manifest) }

        var listed: [String: UInt32] = [:]
        var archive = ArchiveReader(checked.dropFirst(Self.heading.count)) { [self] name throws(UnusableArchive) in
            guard let page = try contents(of: name), page.withUnsafeBufferPointer(crc32) == listed[name] else {
                throw Self.damage(in: name)
            }
            return page
        }
        listed = try archive.read()
        var checkpoint = try Checkpoint(from: &archive)
        try checkpoint.summary.confirm(on: disk)
        checksums = listed
        return checkpoint
    }

    /// Writes only the pages that have changed. The former checkpoint stays whole until this one has replaced it.
    mutating func save(_ checkpoint: Checkpoint) throws(SystemError) {
        try requireRoom()
        var archive = ArchiveWriter()
        archive.write(checkpoint)
        try disk.makeDirectory(Layout.checkpoint)
        let present = Set(try disk.names(in: Layout.checkpoint))
        // After a failure this removes the new pages, and otherwise the old ones.
        defer { try? removeUnlistedPages() }
        var listed: [String: UInt32] = [:]
        for (name, bytes) in archive.pages.sorted(by: { $0.key < $1.key }) {
            if present.contains(name), let checksum = checksums[name] {
                listed[name] = checksum
            } else {
                try requireRoom()
                let page = bytes()
                try disk.open(Self.path(of: name), .overwrite).write(page, at: 0)
                listed[name] = page.withUnsafeBufferPointer(crc32)
            }
        }
        var list = ArchiveWriter()
        list.write(listed)
        let checked = Self.heading + list.bytes + archive.bytes
        try disk.replace(Self.path(of: Self.manifest), with: checked + Self.ending(for: checked[...]), durably: false)
        checksums = listed
    }

    /// Durably removes the manifest, which has the lists of favorites. Call it on the thread that saves.
    func discard() throws(SystemError) {
        for path in [Self.path(of: Self.manifest), Layout.temporaryFile(in: Layout.checkpoint)] {
            try unlessMissing { () throws(SystemError) in try disk.remove(path) }
        }
        try unlessMissing { () throws(SystemError) in try disk.syncDirectory(Layout.checkpoint) }
    }

    private func requireRoom() throws(SystemError) {
        guard disk.isNearlyFull else { return }
        throw SystemError(
            "save a checkpoint", reason: "the disk is nearly full, and what is left is kept for the journal")
    }

    private func removeUnlistedPages() throws(SystemError) {
        for name in try disk.names(in: Layout.checkpoint) where name.hasPrefix("page-") && checksums[name] == nil {
            try disk.remove(Self.path(of: name))
        }
    }

    private func contents(of name: String) throws(UnusableArchive) -> [UInt8]? {
        do { return try disk.contents(of: Self.path(of: name)) } catch { throw UnusableArchive(error.description) }
    }

    private static func path(of name: String) -> String { "\(Layout.checkpoint)/\(name)" }

    private static func ending(for bytes: ArraySlice<UInt8>) -> [UInt8] {
        withUnsafeBytes(of: bytes.withUnsafeBufferPointer(crc32), [UInt8].init)
    }

    private static func damage(in name: String) -> UnusableArchive {
        UnusableArchive("\(path(of: name)) is damaged or missing")
    }
}
