import Posix

/// The files under one directory, real or simulated. Paths are relative to it, and `.` is the directory itself.
package protocol Disk: Sendable {
    /// The directory, for messages.
    var location: String { get }

    var locationCheck: LocationCheck { get }
    /// Nil if the file system does not say.
    var freeSpace: FreeSpace? { get }

    /// A directory under this one, as a disk of its own.
    func subdirectory(_ path: String) throws(SystemError) -> any Disk
    func open(_ path: String, _ mode: OpenMode) throws(SystemError) -> any DiskFile
    func status(of path: String) throws(SystemError) -> FileStatus
    /// The names in a directory, in no order. A directory's name ends in a slash.
    func list(_ directory: String) throws(SystemError) -> [String]
    /// Does nothing if it is there already.
    func makeDirectory(_ path: String) throws(SystemError)
    func rename(_ path: String, to newPath: String) throws(SystemError)
    /// Removes a file, or an empty directory if the path ends in a slash.
    func remove(_ path: String) throws(SystemError)
    /// Until this, a power cut can undo what was made, renamed or removed in the directory.
    func syncDirectory(_ path: String) throws(SystemError)
    /// Makes everything durable that has been written.
    func syncFileSystem() throws(SystemError)
}

/// Whether an open directory is still at its location.
package enum LocationCheck: Sendable {
    case inPlace
    /// It has been renamed, and nothing is at its location.
    case moved
    /// Something else is at its location, and the next start would open that.
    case replaced
}

package protocol DiskFile: AnyObject, Sendable {
    func status() throws(SystemError) -> FileStatus
    func read(_ count: Int, at offset: Int?) throws(SystemError) -> [UInt8]
    func write(_ bytes: [UInt8], at offset: Int) throws(SystemError)
    func truncate(to size: Int) throws(SystemError)
    func sync() throws(SystemError)
}

extension Disk {
    /// Whether only the journal's reserve is left. Order files, checkpoints and backups must not use that.
    package var isNearlyFull: Bool { freeSpace.map { $0.bytes < Layout.reservedBytes || $0.files < 1000 } ?? false }

    /// Nil if there is no such file.
    package func contents(of path: String) throws(SystemError) -> [UInt8]? {
        try unlessMissing { () throws(SystemError) in
            let file = try open(path, .read)
            return try file.read(file.status().size, at: 0)
        }
    }

    package func exists(_ path: String) throws(SystemError) -> Bool {
        try unlessMissing { () throws(SystemError) in try status(of: path) } != nil
    }

    /// Sorted, and none if there is no such directory.
    package func names(in directory: String) throws(SystemError) -> [String] {
        try unlessMissing { () throws(SystemError) in try list(directory).sorted() } ?? []
    }

    /// Calls `visit` with the path of each file at any depth, and `leave` with each directory's after its files.
    package func walk(
        _ directory: String, visit: (String) throws(SystemError) -> Void,
        leave: (String) throws(SystemError) -> Void = { _ in }
    ) throws(SystemError) {
        guard let names = try unlessMissing({ () throws(SystemError) in try list(directory) }) else { return }
        for name in names.sorted() {
            if name.hasSuffix("/") {
                try walk("\(directory)/\(name.dropLast())", visit: visit, leave: leave)
            } else {
                try visit("\(directory)/\(name)")
            }
        }
        try leave(directory)
    }

    /// Removes a directory and all that is in it, if it is there.
    package func removeTree(_ directory: String) throws(SystemError) {
        try walk(directory, visit: remove) { path throws(SystemError) in try remove(path + "/") }
    }

    /// A reader finds the old contents or the new. If `durably`, so does a restart after a power cut.
    package func replace(_ path: String, with bytes: [UInt8], durably: Bool = true) throws(SystemError) {
        let temporary = Layout.temporaryFile(in: Path.directory(of: path))
        do {
            let file = try open(temporary, .overwrite)
            try file.write(bytes, at: 0)
            if durably { try file.sync() }
            try rename(temporary, to: path)
        } catch {
            try? remove(temporary)
            throw error
        }
        if durably { try syncDirectory(Path.directory(of: path)) }
    }
}

/// Turns "no such file" into nil.
@discardableResult
package func unlessMissing<Value>(_ body: () throws(SystemError) -> Value) throws(SystemError) -> Value? {
    do { return try body() } catch {
        guard error.isMissingFile else { throw error }
        return nil
    }
}
