import CLinux
import Glibc
import Posix

/// A real directory. What it creates is for its user alone.
package final class RealDisk: Disk {
    package typealias Owner = (user: uid_t, group: gid_t)

    private let root: File
    private let actingAs: Owner?

    /// With `asOwner`, root works in it as its owner: new files are the owner's, and a link leads nowhere new.
    package init(_ path: String, asOwner: Bool = false) throws(SystemError) {
        root = try File(path, flags: O_RDONLY | O_DIRECTORY)
        actingAs = asOwner && geteuid() == 0 ? Path.status(path).map { ($0.st_uid, $0.st_gid) } : nil
    }

    package var location: String { root.path }

    /// False if another process has the directory.
    package func tryLock() throws(SystemError) -> Bool { try root.tryLock() }

    package func syncFileSystem() throws(SystemError) { try root.syncFileSystem() }

    /// `files` is nil where the file system sets no limit.
    package var room: (bytes: Int, files: Int?)? {
        var figures = statvfs()
        guard fstatvfs(root.descriptor, &figures) == 0 else { return nil }
        return (
            Int(clamping: figures.f_bavail &* figures.f_frsize),
            figures.f_files == 0 ? nil : Int(clamping: figures.f_favail)
        )
    }

    package func open(_ path: String, _ access: Access) throws(SystemError) -> any DiskFile {
        switch access {
        case .read: try open(path, flags: O_RDONLY)
        case .write: try open(path, flags: O_RDWR | O_CREAT)
        case .overwrite: try open(path, flags: O_RDWR | O_CREAT | O_TRUNC)
        }
    }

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

    package func makeDirectory(_ path: String) throws(SystemError) {
        try call("create", path) { mkdirat(root.descriptor, path, 0o700) == 0 || errno == EEXIST ? 0 : -1 }
    }

    package func rename(_ path: String, to newPath: String) throws(SystemError) {
        try call("replace", newPath) { renameat(root.descriptor, path, root.descriptor, newPath) }
    }

    package func remove(_ path: String) throws(SystemError) {
        try call("remove", path) { unlinkat(root.descriptor, path, path.hasSuffix("/") ? AT_REMOVEDIR : 0) }
    }

    package func syncDirectory(_ path: String) throws(SystemError) {
        let directory = try open(path, flags: O_RDONLY | O_DIRECTORY)
        try call("sync", path) { fsync(directory.descriptor) }
    }

    private func open(_ path: String, flags: Int32) throws(SystemError) -> File {
        let descriptor = try call("open", path) { openat(root.descriptor, path, flags | O_CLOEXEC, 0o600) }
        return File(descriptor: descriptor, path: "\(location)/\(path)")
    }

    @discardableResult
    private func call(_ verb: String, _ path: String, _ body: () -> Int32) throws(SystemError) -> Int32 {
        if let actingAs { _ = (setfsgid(actingAs.group), setfsuid(actingAs.user)) }
        defer { if actingAs != nil { _ = (setfsuid(geteuid()), setfsgid(getegid())) } }
        return try systemCall("\(verb) \(location)/\(path)", body)
    }
}
