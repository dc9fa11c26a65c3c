import Glibc

/// What `stat(2)` says of a file.
package struct FileStatus: Sendable {
    /// Two paths or descriptors with the same identity are the same file.
    package struct Identity: Equatable, Sendable {
        package let device: UInt
        private let inode: UInt

        package init(device: UInt, inode: UInt) {
            self.device = device
            self.inode = inode
        }

        /// As systemd writes it in `JOURNAL_STREAM`.
        package var text: String { "\(device):\(inode)" }
    }

    package enum Kind: Sendable {
        case regular, directory, socket, other
    }

    package let identity: Identity
    package let size: Int
    package let kind: Kind
    /// When its contents or its attributes last changed. Unlike the time of modification, no program can set it.
    package let changeNanoseconds: Int

    package init(identity: Identity, size: Int, kind: Kind, changeNanoseconds: Int) {
        self.identity = identity
        self.size = size
        self.kind = kind
        self.changeNanoseconds = changeNanoseconds
    }

    init(_ status: stat) {
        identity = Identity(device: status.st_dev, inode: status.st_ino)
        size = status.st_size
        changeNanoseconds = status.st_ctim.tv_sec &* 1_000_000_000 &+ status.st_ctim.tv_nsec
        kind =
            switch status.st_mode & S_IFMT {
            case S_IFREG: .regular
            case S_IFDIR: .directory
            case S_IFSOCK: .socket
            default: .other
            }
    }

    /// Nil if there is nothing at the path that this user can see.
    package init?(of path: String) {
        guard let status = Path.status(path) else { return nil }
        self.init(status)
    }

    /// Nil if the process started without this descriptor.
    package init?(of console: Console) {
        var status = stat()
        guard fstat(console.rawValue, &status) == 0 else { return nil }
        self.init(status)
    }
}
