import Journal
import Posix

/// A directory of a simulated disk, as a disk of its own.
struct Subdirectory: Disk {
    private let disk: any Disk
    private let root: String

    init(of disk: any Disk, at root: String) { (self.disk, self.root) = (disk, root) }

    var location: String { "\(disk.location)/\(root)" }
    var locationCheck: LocationCheck { disk.locationCheck }
    var freeSpace: FreeSpace? { disk.freeSpace }

    private func full(_ path: String) -> String { path == "." ? root : "\(root)/\(path)" }

    func subdirectory(_ path: String) -> any Disk { Subdirectory(of: disk, at: full(path)) }
    func open(_ path: String, _ mode: OpenMode) throws(SystemError) -> any DiskFile { try disk.open(full(path), mode) }
    func status(of path: String) throws(SystemError) -> FileStatus { try disk.status(of: full(path)) }
    func list(_ directory: String) throws(SystemError) -> [String] { try disk.list(full(directory)) }
    func makeDirectory(_ path: String) throws(SystemError) { try disk.makeDirectory(full(path)) }
    func rename(_ path: String, to new: String) throws(SystemError) { try disk.rename(full(path), to: full(new)) }
    func remove(_ path: String) throws(SystemError) { try disk.remove(full(path)) }
    func syncDirectory(_ path: String) throws(SystemError) { try disk.syncDirectory(full(path)) }
    func syncFileSystem() throws(SystemError) { try disk.syncFileSystem() }
}
