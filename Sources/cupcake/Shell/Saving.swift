import CupcakeClient
import Glibc
import Posix

enum Saving {
    case document
    /// Readable by all whatever the umask, since the daemon runs as another user.
    case shared
    /// For its owner's eyes only.
    case secret(mayReplace: Bool)
}

/// Writes a file whole or not at all, and syncs it. One that was there keeps its owner, and its mode unless secret.
func save(_ bytes: [UInt8], to given: String, as kind: Saving) throws {
    let path = resolved(given)
    let (directory, old) = (Path.directory(of: path), Path.status(path))
    if let old, old.st_mode & S_IFMT != S_IFREG { throw Failure(.usage, "\(given) is not an ordinary file") }
    let mode: mode_t? =
        switch kind {
        case .document: old?.st_mode
        case .shared: old?.st_mode ?? 0o644
        case .secret: 0o600
        }
    let (draft, action) = ("\(directory)/.cupcake-\(randomKey())", "write \(given)")
    let descriptor = try systemCall(action) { open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode ?? 0o666) }
    defer { unlink(draft) }
    let file = File(descriptor: descriptor, path: given)
    if let old { try systemCall("keep the owner of \(given)") { fchown(descriptor, old.st_uid, old.st_gid) } }
    if let mode { try systemCall(action) { fchmod(descriptor, mode) } }
    try file.write(bytes, at: 0)
    try file.sync()
    if case .secret(mayReplace: false) = kind {
        try systemCall(action) { link(draft, path) }
    } else {
        try systemCall(action) { rename(draft, path) }
    }
    try File(directory).sync()
}

/// So that a symbolic link stays one.
private func resolved(_ path: String) -> String {
    guard let real = realpath(path, nil) else { return path }
    defer { free(real) }
    return String(cString: real)
}
