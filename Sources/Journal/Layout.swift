import Posix

/// Where things are in a data directory.
package enum Layout {
    package static let journal = "journal"
    /// Bytes that were cut from the journal, and whatever a restore replaced.
    package static let setAside = "set-aside"
    /// How the name ends of a file in `setAside` that holds an unfinished write.
    package static let tornTail = "torn-tail"
    /// How the name ends of a directory in `setAside` that holds the data which a restore replaced.
    package static let beforeRestore = "before-restore"
    /// A cache of what replaying the journal gives.
    package static let checkpoint = "checkpoint"
    package static let marker = "newest-segment"
    /// A second copy of the marker, which no backup has. So it survives a backup being copied over the data.
    package static let markerCopy = "newest-segment.copy"

    /// The free space that only the journal may use.
    package static let reservedBytes = 64 << 20
    static let mostSegments = 99_999_999

    package static func segment(_ number: Int) -> String {
        let digits = String(number)
        return "\(journal)/\(String(repeating: "0", count: max(8 - digits.count, 0)))\(digits).jsonl"
    }

    /// Where a file is written before it is renamed. Each directory has one such name, so crashes leave no pile of them.
    package static func temporaryFile(in directory: String) -> String {
        directory == "." ? ".draft" : "\(directory)/.draft"
    }

    static func segmentNumber(of name: String) -> Int? {
        Int(name.prefix(8)).flatMap { $0 > 0 && segment($0) == "\(journal)/\(name)" ? $0 : nil }
    }
}

extension Disk {
    /// Saves the bytes in a new file in `set-aside/`, and returns its path.
    func setAside(_ bytes: ArraySlice<UInt8>, as name: String) throws(SystemError) -> String {
        let path = try freshPathAside(name)
        try replace(path, with: Array(bytes))
        return "\(location)/\(path)"
    }

    package func freshPathAside(_ name: String) throws(SystemError) -> String {
        try makeDirectory(Layout.setAside)
        try syncDirectory(".")
        let counts = try names(in: Layout.setAside).compactMap { Int32($0.prefix { $0 != "-" }) }
        return "\(Layout.setAside)/\(Int(counts.max() ?? 0) + 1)-\(name)"
    }
}
