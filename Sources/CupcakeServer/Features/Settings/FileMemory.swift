import CupcakeCore
import JSON
import Journal
import Posix

/// What a data directory remembers of the settings file that it last read. It is kept outside the journal and its backups,
/// because the file belongs to this machine.
struct FileMemory: Equatable, Sendable {
    static let folder = "settings-file"
    private static let path = "\(folder)/last-read.json"

    /// The file's sections that the journal holds too.
    private(set) var file: JSONTree
    /// The keys for which the file has a value that was never applied.
    private(set) var disregarded: [[String]] = []
    /// The journal's revision of the settings when this was last written.
    private(set) var revision = 0

    init(file: JSONTree) { self.file = file }

    /// For a file that nothing is known of, so that nobody can say which of the two has changed.
    init(file: JSONTree, overruledBy inForce: JSONTree) {
        self.file = file
        disregarded = file.differences(from: inForce).filter { file[$0] != nil }
    }

    /// Takes in a newer file, and gives the settings with what that has changed. It throws if that would undo a change that
    /// was made in another way.
    mutating func apply(_ newer: JSONTree, to inForce: JSONTree) throws(Refusal) -> JSONTree {
        var result = inForce
        var faults: [FieldFault] = []
        let changed = newer.differences(from: file)
        for path in changed where newer[path] != inForce[path] {
            if file[path] == inForce[path] || disregarded.contains(path) && newer[path] != nil {
                result[path] = newer[path]
            } else if newer[path] != nil {
                faults.append(Self.conflict(at: path, with: inForce[path]))
            }
        }
        guard faults.isEmpty else { throw Refusal(faults: faults) }
        file = newer
        forget(changed)
        return result
    }

    /// Takes in a newer file, and notes that nothing which it has changed is applied.
    mutating func disregard(_ newer: JSONTree, beside inForce: JSONTree) {
        let changed = newer.differences(from: file)
        // Taking a key out of the file asks for nothing if the file's value was not the one in force.
        let asking = changed.filter { newer[$0] != nil || file[$0] == inForce[$0] }
        file = newer
        forget(changed)
        disregarded += asking
    }

    mutating func forget(_ paths: [[String]]) { disregarded.removeAll(where: Set(paths).contains) }

    mutating func forgetKeys(agreeingWith inForce: JSONTree) { forget(disregarded.filter { file[$0] == inForce[$0] }) }

    private static func conflict(at path: [String], with value: JSONTree?) -> FieldFault {
        let text = value.map { Text.excerpt(String(decoding: $0.bytes, as: UTF8.self)) } ?? "its default"
        return FieldFault(
            path.joined(separator: "."), .disagreement,
            "has been changed in this file, but the editor or settings.set has made it \(text). To keep that, take the "
                + "key out of the file. To have the file's value, undo the file's edit and make the change in the "
                + "editor; or first give the file the value that `cupcake settings` prints, reload, and then edit it")
    }

    // MARK: On disk

    /// Nil if there is none, or it cannot be read. The journal then wins, and `status` says so.
    init?(on disk: any Disk) {
        guard let bytes = try? disk.contents(of: Self.path), let json = try? JSON(parsing: bytes),
            let file = json["file"]
        else { return nil }
        // Its writer may have been killed just before this sync. If it fails, what was read is still the best to go by.
        try? disk.syncDirectory(Self.folder)
        self.file = JSONTree(file)
        disregarded = json.read("disregarded") ?? []
        revision = json["revision"]?.int ?? 0
    }

    func write(to disk: any Disk, atRevision revision: Int) throws(SystemError) {
        let text = JSONWriter.object { writer in
            writer.member("revision", revision)
            writer.member("file", file)
            writer.array("disregarded", disregarded) { writer, path in
                writer.array { for key in path { $0.value(key) } }
            }
        }
        try disk.makeDirectory(Self.folder)
        try disk.syncDirectory(".")
        try disk.replace(Self.path, with: text + [0x0A])
    }

    static func remove(from disk: any Disk) throws(SystemError) {
        try unlessMissing { () throws(SystemError) in
            try disk.remove(path)
            try disk.syncDirectory(folder)
        }
    }
}
