import CupcakeCore
import JSON
import Journal
import Posix

extension Store {
    /// Removes a person's details from every file. The journal's own record goes last: while it has the details, the
    /// work is unfinished, and a retry or the next start does all of it again.
    func erase(_ number: Int) throws(JournalError) -> Order {
        var reader = RecordReader(disk)
        let (found, json, position) = try record(of: number, using: &reader)
        let erased = found.updated(to: found.order.status, erased: true).order
        try journaling { () throws(SystemError) in
            guard let line = Self.withoutDetails(json) else { return try disk.syncDirectory(Layout.journal) }
            try clearSetAside(of: found.order)
            try filing.withLock { _ throws(SystemError) in
                try replaceFile(of: erased)
                try journal.withLock { journal throws(SystemError) in
                    try journal.replaceRecord(at: position, with: line)
                }
            }
        }
        return erased
    }

    /// A `placed` record's line, as long as it was, with all from the order's `name` on overwritten.
    private static func withoutDetails(_ record: JSON) -> [UInt8]? {
        guard let order = record["order"], let name = order.members.first(where: { $0.key.string == "name" }),
            order["streetAddress"] != nil
        else { return nil }
        let details = name.key.range.lowerBound..<order.range.upperBound - 1
        let mark = Array("\"erased\":true".utf8)
        var line = Array(record.source) + [0x0A]
        line.replaceSubrange(details, with: mark + repeatElement(0x20, count: details.count - mark.count))
        return Record.refinished(line)
    }

    private func replaceFile(of order: Order) throws(SystemError) {
        let path = OrderFiles.path(of: order)
        try unlessMissing { () throws(SystemError) in
            try disk.remove(type(of: disk).draft(in: Path.directory(of: path)))
        }
        if try disk.contents(of: path) != nil { try disk.replace(path, with: OrderFiles.text(of: order)) }
        try unlessMissing { () throws(SystemError) in try disk.syncDirectory(Path.directory(of: path)) }
    }

    /// Clears each line and order file that is the person's. A torn order has another id than its retry, so the name
    /// and street together count too; and in broken text, which may have only a part of them, any one detail does.
    private func clearSetAside(of order: Order) throws(SystemError) {
        func quoted(_ text: String) -> [UInt8] { JSONWriter.bytes { $0.value(text) } }
        let (id, name, street) = (quoted(order.id), quoted(order.name), quoted(order.streetAddress))
        // A hole may have taken a detail's quotes. Only a short one needs them, or it would turn up by chance.
        let details = ([name, street] + (order.note.map { [quoted($0)] } ?? []))
            .map { $0.count < 8 ? $0 : Array($0[1..<$0.count - 1]) }
        func isTheirs(_ piece: ArraySlice<UInt8>) -> Bool {
            let text = Array(piece)
            if text.contains(run: id) || text.contains(run: name) && text.contains(run: street) { return true }
            return details.contains(where: text.contains(run:)) && (try? JSON(parsing: text)) == nil
        }
        try disk.walk(Layout.setAside) { path throws(SystemError) in
            guard let bytes = try disk.contents(of: path) else { return }
            if path.hasSuffix(".json") || path.hasSuffix(".draft") {
                if isTheirs(bytes[...]) { try disk.remove(path) }
                return
            }
            let lines = bytes.split(separator: 0x0A, omittingEmptySubsequences: false)
            guard lines.contains(where: isTheirs) else { return }
            // A journal that a restore replaced stays whole, so that it can be restored in its turn.
            let kept = lines.compactMap { line -> ArraySlice<UInt8>? in
                guard isTheirs(line) else { return line }
                guard Record.isIntact(line + [0x0A]), let json = try? JSON(parsing: Array(line)) else { return nil }
                return Self.withoutDetails(json)?.dropLast() ?? line
            }
            try disk.replace(path, with: Array(kept.joined(separator: [0x0A])))
        } leave: { directory throws(SystemError) in
            // Even if all was clear: an earlier try may have cleared it and then failed to sync.
            try disk.syncDirectory(directory)
        }
    }
}
