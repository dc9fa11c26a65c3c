import Glibc
import Journal
import Posix

/// A disk that keeps only the promises that POSIX makes. Unchecked, since each test uses its own from one thread.
final class SimulatedDisk: Disk, @unchecked Sendable {
    enum Fault: CaseIterable {
        case failOnce, failForGood
        /// The process dies, and the kernel keeps what it had.
        case kill
        case powerCut
    }

    /// Acts as if the code had left the call out.
    enum Omission { case sync, directorySync }

    private final class Node {
        enum Change {
            case write([UInt8], at: Int)
            case truncate(Int)
        }

        let isDirectory: Bool
        var cached: [UInt8] = [] {
            didSet { changeTime = monotonicMicroseconds() * 1000 + (changeTime + 1) % 1000 }
        }
        var changeTime = 0
        var durable: [UInt8] = []
        var unsynced: [Change] = []

        init(isDirectory: Bool = false) { self.isDirectory = isDirectory }

        var status: FileStatus {
            let identity = FileStatus.Identity(device: 0, inode: UInt(bitPattern: ObjectIdentifier(self)))
            return FileStatus(
                identity: identity, size: cached.count, kind: isDirectory ? .directory : .regular,
                changeNanoseconds: changeTime)
        }
    }

    let location = "disk"
    let locationCheck = LocationCheck.inPlace
    var freeSpace: FreeSpace?
    /// Opening these for writing, or renaming onto them, fails.
    var unwritablePaths: Set<String> = []
    /// Runs before the call with this number, as another thread could.
    var interruption: (call: Int, work: () -> Void)?
    private(set) var renameCount = 0
    var omission: Omission?
    /// Strikes at the call with this number.
    var plan: (call: Int, fault: Fault)?
    private(set) var calls = 0
    private(set) var faultsStruck = 0
    /// A fault that has struck and lasts.
    private(set) var struck: Fault?
    private let dice: Dice
    private var entries: [String: Node] = [:]
    private var durableEntries: [String: Node] = [:]
    /// Each is atomic: a rename changes two names or neither.
    private var unsyncedEntries: [(directory: String, changes: [(path: String, node: Node?)])] = []

    init(dice: Dice = Dice(seed: 0)) { self.dice = dice }

    var hasStoppedProcess: Bool { struck == .kill || struck == .powerCut }

    /// Each file as a program would read it. What is assigned is durable.
    var files: [String: [UInt8]] {
        get { entries.filter { !$0.value.isDirectory }.mapValues(\.cached) }
        set {
            entries = entries.filter(\.value.isDirectory)
            for (path, bytes) in newValue {
                let node = Node()
                (node.cached, node.durable) = (bytes, bytes)
                entries[path] = node
                for directory in sequence(first: path, next: Path.directory).dropFirst().prefix(while: { $0 != "." }) {
                    entries[directory] = Node(isDirectory: true)
                }
            }
            (durableEntries, unsyncedEntries) = (entries, [])
        }
    }

    func heal() { struck = nil }

    /// Meanwhile every call fails, does nothing and is not counted.
    func whileUnplugged(_ body: () -> Void) {
        let fault = exchange(&struck, with: .kill)
        body()
        struck = fault
    }

    func cutPower() {
        for entry in unsyncedEntries where dice.one(in: 2) { persist(entry.changes) }
        unsyncedEntries = []
        for path in durableEntries.keys.sorted() where path.contains("/") {
            if durableEntries[Path.directory(of: path)] == nil { durableEntries[path] = nil }
        }
        entries = durableEntries
        for (_, node) in entries.sorted(by: { $0.key < $1.key }) {
            persistSome(of: node)
            if node.cached != node.durable { node.cached = node.durable }
        }
    }

    /// Any sector of any unsynced write may have arrived, or only the file's new size, which leaves zeros.
    private func persistSome(of node: Node) {
        for change in exchange(&node.unsynced, with: []) where !dice.one(in: 4) {
            guard case .write(let bytes, let offset) = change, !dice.one(in: 3) else {
                Self.apply(change, to: &node.durable)
                continue
            }
            let sector = dice.pick([16, 128, 512])
            for start in stride(from: 0, to: bytes.count, by: sector) where !dice.one(in: 3) {
                Self.apply(.write(Array(bytes[start...].prefix(sector)), at: offset + start), to: &node.durable)
            }
            if dice.one(in: 2) { Self.apply(.write([], at: offset + bytes.count), to: &node.durable) }
        }
    }

    private static func apply(_ change: Node.Change, to file: inout [UInt8]) {
        switch change {
        case .truncate(let size):
            file = Array(file.prefix(size)) + repeatElement(0, count: max(size - file.count, 0))
        case .write(let bytes, let offset):
            file += repeatElement(0, count: max(offset + bytes.count - file.count, 0))
            file.replaceSubrange(offset..<offset + bytes.count, with: bytes)
        }
    }

    private func persist(_ changes: [(path: String, node: Node?)]) {
        for change in changes { durableEntries[change.path] = change.node }
    }

    private func change(_ changes: (path: String, node: Node?)...) { change(changes) }

    private func change(_ changes: [(path: String, node: Node?)]) {
        for change in changes { entries[change.path] = change.node }
        unsyncedEntries.append((Path.directory(of: changes[0].path), changes))
    }

    /// Counts a call. If it is to fail, `partly` does what it may have done anyway.
    private func call(_ action: String, partly: () -> Void = {}) throws(SystemError) {
        guard !hasStoppedProcess else { throw SystemError(EIO, action) }
        calls += 1
        if interruption?.call == calls { interruption.take()?.work() }
        if plan?.call == calls { (struck, plan, faultsStruck) = (plan?.fault, nil, faultsStruck + 1) }
        guard let fault = struck else { return }
        if fault == .failOnce { struck = nil }
        partly()
        throw SystemError(EIO, action)
    }

    private func node(at path: String) throws(SystemError) -> Node {
        guard let node = path == "." ? Node(isDirectory: true) : entries[path] else { throw SystemError(ENOENT, path) }
        return node
    }

    // MARK: Disk

    func subdirectory(_ path: String) -> any Disk { Subdirectory(of: self, at: path) }

    func open(_ path: String, _ mode: OpenMode) throws(SystemError) -> any DiskFile {
        try call("open \(path)")
        _ = try node(at: Path.directory(of: path))
        if mode != .read, unwritablePaths.contains(path) { throw SystemError(EACCES, "open \(path)") }
        if mode != .read, entries[path] == nil { change((path, Node())) }
        let file = OpenFile(disk: self, node: try node(at: path))
        if mode == .overwrite { file.record(.truncate(0)) }
        return file
    }

    /// This is not counted as a call, since it changes nothing and would only make the fault tests longer.
    func status(of path: String) throws(SystemError) -> FileStatus { try node(at: path).status }

    func list(_ directory: String) throws(SystemError) -> [String] {
        try call("list \(directory)")
        _ = try node(at: directory)
        return entries.filter { Path.directory(of: $0.key) == directory }
            .map { ($0.key.split(separator: "/").last ?? "") + ($0.value.isDirectory ? "/" : "") }
    }

    func makeDirectory(_ path: String) throws(SystemError) {
        try call("create \(path)")
        if entries[path] == nil { change((path, Node(isDirectory: true))) }
    }

    func rename(_ path: String, to newPath: String) throws(SystemError) {
        try call("rename \(path)")
        guard !unwritablePaths.contains(newPath) else { throw SystemError(EACCES, "replace \(newPath)") }
        renameCount += 1
        let moved = try node(at: path)
        change((newPath, moved), (path, nil))
        guard moved.isDirectory else { return }
        // What a directory holds goes with it, so its rename is made durable at once, with all that is below it.
        let below = entries.keys.filter { $0.hasPrefix(path + "/") }.sorted()
        for old in below { change((newPath + old.dropFirst(path.count), entries[old]), (old, nil)) }
        for entry in exchange(&unsyncedEntries, with: []) { persist(entry.changes) }
    }

    func remove(_ path: String) throws(SystemError) {
        try call("remove \(path)")
        let path = path.hasSuffix("/") ? String(path.dropLast()) : path
        _ = try node(at: path)
        change((path, nil))
    }

    func syncDirectory(_ path: String) throws(SystemError) {
        try call("sync \(path)")
        _ = try node(at: path)
        guard omission != .directorySync else { return }
        for entry in unsyncedEntries where entry.directory == path { persist(entry.changes) }
        unsyncedEntries.removeAll { $0.directory == path }
    }

    func syncFileSystem() throws(SystemError) {
        try call("sync the file system")
        for entry in exchange(&unsyncedEntries, with: []) { persist(entry.changes) }
        for node in entries.values {
            for change in exchange(&node.unsynced, with: []) { Self.apply(change, to: &node.durable) }
        }
    }

    /// Damages a file in place, as a failing disk would.
    func overwrite(_ old: String, with new: String, in path: String) throws {
        guard let range = files[path]?.firstRange(of: Array(old.utf8)) else {
            throw Violation(description: "no \(old)")
        }
        try open(path, .write).write(Array(new.utf8), at: range.lowerBound)
    }

    /// Like `overwrite`, but the file's time of change does not show it.
    func rot(_ old: String, into new: String, in path: String) throws {
        let node = try node(at: path)
        let time = node.changeTime
        try overwrite(old, with: new, in: path)
        node.changeTime = time
    }

    private final class OpenFile: DiskFile, @unchecked Sendable {
        let disk: SimulatedDisk
        let node: Node

        init(disk: SimulatedDisk, node: Node) { (self.disk, self.node) = (disk, node) }

        func record(_ change: Node.Change) {
            SimulatedDisk.apply(change, to: &node.cached)
            node.unsynced.append(change)
        }

        func status() -> FileStatus { node.status }

        func read(_ count: Int, at offset: Int?) throws(SystemError) -> [UInt8] {
            try disk.call("read")
            return Array(node.cached.dropFirst(offset ?? 0).prefix(count))
        }

        func write(_ bytes: [UInt8], at offset: Int) throws(SystemError) {
            try disk.call("write") { record(.write(Array(bytes.prefix(disk.dice.below(bytes.count + 1))), at: offset)) }
            record(.write(bytes, at: offset))
        }

        func truncate(to size: Int) throws(SystemError) {
            try disk.call("truncate")
            record(.truncate(size))
        }

        /// As on Linux, a failed sync leaves the pages looking clean: they read back, but no later sync writes them.
        func sync() throws(SystemError) {
            try disk.call("sync") { if !disk.hasStoppedProcess { disk.persistSome(of: node) } }
            guard disk.omission != .sync else { return }
            for change in exchange(&node.unsynced, with: []) { SimulatedDisk.apply(change, to: &node.durable) }
        }
    }
}
