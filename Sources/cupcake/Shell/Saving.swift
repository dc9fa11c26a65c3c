import Posix

/// Writes a file that the user named, whole or not at all.
func save(_ bytes: [UInt8], to path: String, access: AtomicFile.Access, mayReplace: Bool = true) throws {
    guard !AtomicFile.isSpecial(path) else { throw CommandError(.usage, "\(path) is not an ordinary file") }
    try AtomicFile.write(bytes, to: path, access: access, mayReplace: mayReplace)
}
