import CLinux
import Glibc

/// An open directory. Paths are relative to it, even after it has been renamed. What it creates is for its user alone.
package final class Directory: Sendable {
    private let root: File
    private let owner: (user: uid_t, group: gid_t)?

    /// With `asOwner`, root works in it as its owner: new files are the owner's, and a link leads nowhere new.
    package init(_ path: String, asOwner: Bool = false) throws(SystemError) {
        root = try File(path, flags: O_RDONLY | O_DIRECTORY)
        owner = asOwner && ThisProcess.isRoot ? Path.status(path).map { ($0.st_uid, $0.st_gid) } : nil
    }

    private init(root: File, owner: (user: uid_t, group: gid_t)?) {
        self.root = root
        self.owner = owner
    }

    /// Root works in the subdirectory as the same user as in this one.
    package func openDirectory(_ name: String) throws(SystemError) -> Directory {
        Directory(root: try open(name, flags: O_RDONLY | O_DIRECTORY), owner: owner)
    }

    /// The path by which it was opened.
    package var path: String { root.path }

    package func status() throws(SystemError) -> FileStatus { try root.status() }

    /// Locks the directory until it is closed. False if another process holds the lock.
    package func tryLock() throws(SystemError) -> Bool { try root.tryLock() }

    package func syncFileSystem() throws(SystemError) { try root.syncFileSystem() }

    package func closeToOthers() { fchmod(root.descriptor, 0o700) }

    /// Nil if the file system does not say.
    package var freeSpace: FreeSpace? {
        var figures = statvfs()
        guard fstatvfs(root.descriptor, &figures) == 0 else { return nil }
        return FreeSpace(
            bytes: Int(clamping: figures.f_bavail &* figures.f_frsize),
            files: figures.f_files == 0 ? .max : Int(clamping: figures.f_favail))
    }

    package func openFile(_ name: String, _ mode: OpenMode) throws(SystemError) -> File {
        switch mode {
        case .read: try open(name, flags: O_RDONLY)
        case .write: try open(name, flags: O_RDWR | O_CREAT)
        case .overwrite: try open(name, flags: O_RDWR | O_CREAT | O_TRUNC)
        }
    }

    package func status(of name: String) throws(SystemError) -> FileStatus {
        var status = stat()
        try call("inspect", name) { fstatat(root.descriptor, name, &status, 0) }
        return FileStatus(status)
    }

    /// The names in a directory, in no order. A directory's name ends in a slash.
    package func list(_ directory: String) throws(SystemError) -> [String] {
        let file = try open(directory, flags: O_RDONLY | O_DIRECTORY)
        guard let stream = fdopendir(dup(file.descriptor)) else { throw SystemError(errno, "list \(file.path)") }
        defer { closedir(stream) }
        var names: [String] = []
        while true {
            errno = 0
            guard let entry = readdir(stream) else { break }
            let offset = MemoryLayout<dirent>.offset(of: \.d_name) ?? 0
            let name = String(cString: (UnsafeRawPointer(entry) + offset).assumingMemoryBound(to: CChar.self))
            var status = stat()
            if entry.pointee.d_type == DT_UNKNOWN { fstatat(file.descriptor, name, &status, AT_SYMLINK_NOFOLLOW) }
            let isDirectory = entry.pointee.d_type == DT_DIR || status.st_mode & S_IFMT == S_IFDIR
            if name != ".", name != ".." { names.append(isDirectory ? name + "/" : name) }
        }
        guard errno == 0 else { throw SystemError(errno, "list \(file.path)") }
        return names
    }

    /// Does nothing if it is there already.
    package func makeDirectory(_ name: String) throws(SystemError) {
        try call("create", name) { mkdirat(root.descriptor, name, 0o700) == 0 || errno == EEXIST ? 0 : -1 }
    }

    package func rename(_ name: String, to newName: String) throws(SystemError) {
        try call("replace", newName) { renameat(root.descriptor, name, root.descriptor, newName) }
    }

    /// Removes a file, or an empty directory if the name ends in a slash.
    package func remove(_ name: String) throws(SystemError) {
        try call("remove", name) { unlinkat(root.descriptor, name, name.hasSuffix("/") ? AT_REMOVEDIR : 0) }
    }

    package func syncDirectory(_ name: String) throws(SystemError) {
        let directory = try open(name, flags: O_RDONLY | O_DIRECTORY)
        try call("sync", name) { fsync(directory.descriptor) }
    }

    private func open(_ name: String, flags: Int32) throws(SystemError) -> File {
        let descriptor = try call("open", name) { openat(root.descriptor, name, flags | O_CLOEXEC, 0o600) }
        return File(descriptor: descriptor, path: "\(path)/\(name)")
    }

    @discardableResult
    private func call(_ verb: String, _ name: String, _ body: () -> Int32) throws(SystemError) -> Int32 {
        if let owner {
            setfsgid(owner.group)
            setfsuid(owner.user)
        }
        defer {
            if owner != nil {
                setfsuid(geteuid())
                setfsgid(getegid())
            }
        }
        return try systemCall("\(verb) \(path)/\(name)", body)
    }
}

package enum OpenMode: Sendable {
    case read
    /// Creates the file if there is none.
    case write
    /// Also empties it.
    case overwrite
}

/// The room that is left on a file system.
package struct FreeSpace: Sendable {
    package let bytes: Int
    package let files: Int

    package init(bytes: Int, files: Int) {
        self.bytes = bytes
        self.files = files
    }
}
