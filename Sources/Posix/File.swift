import CLinux
import Glibc

/// An open file, closed when the last reference to it goes.
package final class File: Sendable {
    package let descriptor: Int32
    package let path: String

    /// Takes ownership of a descriptor.
    package init(descriptor: Int32, path: String) {
        self.descriptor = descriptor
        self.path = path
    }

    package convenience init(_ path: String, flags: Int32 = O_RDONLY, mode: mode_t = 0o600) throws(SystemError) {
        self.init(descriptor: try systemCall("open \(path)") { open(path, flags | O_CLOEXEC, mode) }, path: path)
    }

    /// Opens a file that a user named, where `-` is standard input.
    package static func input(_ path: String) throws(SystemError) -> File {
        guard path == "-" else { return try File(path) }
        return File(descriptor: try systemCall("read standard input") { dup(0) }, path: "standard input")
    }

    /// Opens a file that exists only to be locked, making it if need be. A symbolic link is refused.
    package static func lockFile(at path: String) throws(SystemError) -> File {
        try File(path, flags: O_RDWR | O_CREAT | O_NOFOLLOW)
    }

    deinit { close(descriptor) }

    package func status() throws(SystemError) -> FileStatus {
        var status = stat()
        try systemCall("inspect \(path)") { fstat(descriptor, &status) }
        return FileStatus(status)
    }

    /// Reads `count` bytes, or fewer at the end of the file. With no offset it goes on from the last read.
    package func read(_ count: Int, at offset: Int? = nil) throws(SystemError) -> [UInt8] {
        var failure: SystemError?
        let bytes = [UInt8](unsafeUninitializedCapacity: count) { buffer, filled in
            do throws(SystemError) {
                while filled < count {
                    let (target, room) = (buffer.baseAddress?.advanced(by: filled), count - filled)
                    let received = try systemCall("read \(path)") {
                        offset.map { pread(descriptor, target, room, $0 + filled) }
                            ?? Glibc.read(descriptor, target, room)
                    }
                    guard received > 0 else { return }
                    filled += received
                }
            } catch { failure = error }
        }
        if let failure { throw failure }
        return bytes
    }

    /// Reads to the end, and fails if there are more than `limit` bytes.
    package func readAll(limit: Int) throws(SystemError) -> [UInt8] {
        var bytes: [UInt8] = []
        while bytes.count <= limit {
            let piece = try read(1 << 16)
            bytes += piece
            if piece.count < 1 << 16, bytes.count <= limit { return bytes }
        }
        let size = limit >= 1 << 20 ? "\(limit >> 20) MiB" : "\(limit) bytes"
        throw SystemError("read \(path)", reason: "it is larger than \(size)", code: EFBIG)
    }

    package func write(_ bytes: [UInt8], at offset: Int) throws(SystemError) {
        var done = 0
        while done < bytes.count {
            done += try systemCall("write \(path)") {
                bytes[done...].withUnsafeBytes { pwrite(descriptor, $0.baseAddress, $0.count, offset + done) }
            }
        }
    }

    package func truncate(to size: Int) throws(SystemError) {
        try systemCall("truncate \(path)") { ftruncate(descriptor, size) }
    }

    package func sync() throws(SystemError) {
        try systemCall("sync \(path)") { fdatasync(descriptor) }
    }

    /// Syncs everything on the file system that this file is on.
    package func syncFileSystem() throws(SystemError) {
        try systemCall("sync the file system of \(path)") { syncfs(descriptor) }
    }

    /// Waits for the file's lock, and holds it until the file is closed.
    package func lock() throws(SystemError) {
        try systemCall("lock \(path)") { flock(descriptor, LOCK_EX) }
    }

    /// Locks the file until it is closed, which a crash does too. False if another process holds the lock.
    package func tryLock() throws(SystemError) -> Bool {
        do {
            try systemCall("lock \(path)") { flock(descriptor, LOCK_EX | LOCK_NB) }
            return true
        } catch {
            guard error.code == EWOULDBLOCK else { throw error }
            return false
        }
    }
}
