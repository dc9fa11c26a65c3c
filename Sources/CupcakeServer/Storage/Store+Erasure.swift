import CupcakeCore
import JSON
import Journal
import Posix

extension Store {
    /// Removes a person's details from every file. The journal's own record goes last: while it has the details, the
    /// work is unfinished, and a retry or the next start does all of it again.
    func erase(_ number: Int) throws(JournalError) -> Placement {
        var reader = RecordReader(disk)
        let (found, json, position) = try record(of: number, using: &reader)
        let erased = found.updated(to: found.order.status, erased: true)
        try journaling { () throws(SystemError) in
            guard let details = Self.details(in: json) else { return try disk.syncDirectory(Layout.journal) }
            var line = Array(json.source) + [0x0A]
            let mark = Array("\"erased\":true".utf8)
            line.replaceSubrange(details, with: mark + repeatElement(0x20, count: details.count - mark.count))
            try filing.withLock { _ throws(SystemError) in
                try blankSetAside(mentioning: found.order)
                try replaceFile(of: erased.order)
                try journal.withLock { journal throws(SystemError) in
                    try journal.replaceRecord(at: position, with: line)
                }
            }
        }
        return erased
    }

    /// The members from `name` to the order's end.
    private static func details(in record: JSON) -> Range<Int>? {
        guard let order = record["order"], let name = order.members.first(where: { $0.key.string == "name" }),
            order["streetAddress"] != nil
        else { return nil }
        return name.key.range.lowerBound..<order.range.upperBound - 1
    }

    private func replaceFile(of order: Order) throws(SystemError) {
        let path = OrderFiles.path(of: order)
        try unlessMissing { () throws(SystemError) in
            try disk.remove(type(of: disk).draft(in: Path.directory(of: path)))
        }
        if try disk.contents(of: path) != nil { try disk.replace(path, with: OrderFiles.text(of: order)) }
    }

    /// Bytes set aside may be torn, and a torn order has another id than its retry. So whatever line or order file
    /// has the id, the name, the street or the note is blanked whole.
    private func blankSetAside(mentioning order: Order) throws(SystemError) {
        let traces = [order.id, order.name, order.streetAddress, order.note ?? ""].filter { !$0.isEmpty }
            .map { text in Array(JSONWriter.bytes { $0.value(text) }.dropLast()) }
        try disk.walk(Layout.setAside) { path throws(SystemError) in
            guard let bytes = try disk.contents(of: path), traces.contains(where: bytes.contains(run:)) else { return }
            guard !path.hasSuffix(".json"), !path.hasSuffix(".draft") else {
                try disk.remove(path)
                return try disk.syncDirectory(Path.directory(of: path))
            }
            let lines = bytes.split(separator: 0x0A, omittingEmptySubsequences: false).map(Array.init)
            let kept = lines.map { traces.contains(where: $0.contains(run:)) ? [] : $0 }
            try disk.replace(path, with: Array(kept.joined(separator: [0x0A])))
        }
    }
}
