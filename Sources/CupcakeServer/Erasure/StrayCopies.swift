import CupcakeCore
import JSON
import Journal
import Posix

/// The copies of some orders and lists in files that the daemon does not serve from: replaced journals, backups, order
/// files, and damaged or torn bytes.
///
/// An intact record or order file belongs to the order whose id it has. Broken text may have lost its id, so it counts
/// as a copy if it shows one of the orders' numbers or personal details. Broken text about any list counts as a copy
/// of every list, since nobody enters a lost favorite again from it.
struct StrayCopies {
    /// The newest whole copy that was found. An order file counts as newer than a record, since it has the status.
    var latestCopy: Order? { orderFiles.last?.order ?? latestInRecords }
    /// The ids of the whole copies.
    private(set) var intactIDs: Set<String> = []
    /// The ids that were found with the orders' numbers. One from broken text may itself be damaged.
    private(set) var idsSeen: Set<String> = []

    private let erasures: ErasureSet
    private let directories: [String]
    private let disk: any Disk
    private var latestInRecords: Order?
    private var details: Set<String> = []
    private var listOwners: Set<String> = []
    private var orderFiles: [(path: String, order: Order)] = []
    /// Drafts that a crash left, and the orders' files that cannot be read.
    private var uselessFiles: [String] = []
    /// The files of journal text that may have to be rewritten.
    private var textFiles: [String] = []

    /// Looks through the directories, and changes nothing.
    init(of erasures: ErasureSet, under directories: [String], on disk: any Disk) throws(SystemError) {
        self.erasures = erasures
        self.directories = directories
        self.disk = disk
        guard !erasures.isEmpty else { return }
        var pickers: [String: RecordPicker] = [:]
        for directory in directories {
            try disk.walk(directory) { path throws(SystemError) in
                let folder = Path.directory(of: path)
                if path == Layout.temporaryFile(in: folder) {
                    uselessFiles.append(path)
                } else if let number = OrderFolder.number(inName: path) {
                    if erasures.numbers.contains(number) { try noteOrderFile(at: path) }
                } else if !path.hasSuffix(Layout.marker), !path.hasSuffix(OrderFolder.cursorFile) {
                    try noteText(at: path, with: &pickers[folder, default: RecordPicker(erasures)])
                }
            }
        }
    }

    private mutating func noteOrderFile(at path: String) throws(SystemError) {
        guard let order = try OrderFolder(disk: disk).order(at: path) else { return uselessFiles.append(path) }
        guard erasures.contains(order) else { return }
        orderFiles.append((path, order))
        details.formUnion(order.identifyingTexts)
        idsSeen.insert(order.id)
        intactIDs.insert(order.id)
    }

    private mutating func noteText(at path: String, with picker: inout RecordPicker) throws(SystemError) {
        for piece in TextPiece.all(in: try disk.contents(of: path) ?? []) {
            let hasNumber = !erasures.numbers.isDisjoint(with: piece.orderNumbers)
            let isBroken = Self.isBroken(piece, in: path)
            let content = picker.pick(piece)
            // The picker must see again a list's erasure, and another order's record with the same number.
            let isClear = hasNumber ? content != nil && content?.withoutDetails() == nil : content == nil
            if let owner = content?.event.listOwner { listOwners.insert(owner) }
            if isBroken || !isClear, textFiles.last != path { textFiles.append(path) }
            if hasNumber { idsSeen.formUnion(piece.orderIDs) }
            details.formUnion(content?.event.identifyingTexts ?? [])
            guard !isBroken, let order = content?.event.wholeOrder else { continue }
            latestInRecords = order
            intactIDs.insert(order.id)
        }
    }

    /// Durably removes the details from every copy. `events` are those that are being erased in the daemon's own journal.
    ///
    /// Broken text goes first. It is recognised by the details in the intact copies, which a retry must still find.
    func erase(knowing events: [Event] = []) throws(JournalError) {
        guard !erasures.isEmpty else { return }
        let fragments = details.union(events.flatMap(\.identifyingTexts)).map(Self.fragment)
        let names = listOwners.union(events.compactMap(\.listOwner)).map(Self.fragment)
        try rewriteTextFiles { piece, path in
            guard Self.isBroken(piece, in: path) else { return piece.text }
            let isCopy =
                !erasures.numbers.isDisjoint(with: piece.orderNumbers)
                || fragments.contains { piece.text.offset(of: $0) != nil }
                || !erasures.lists.isEmpty && TextPiece.mayBeAboutList(piece.text)
                // An order's record may have a list's owner as its sender, and is no copy of the list for that.
                || piece.orderNumbers.isEmpty && names.contains { piece.text.offset(of: $0) != nil }
            // Spaces keep a damaged journal damaged, and a torn one torn.
            return isCopy ? piece.text.map { $0 == 0x0A ? $0 : 0x20 } : piece.text
        }
        var pickers: [String: RecordPicker] = [:]
        try rewriteTextFiles { piece, path throws(JournalError) in
            try pickers[Path.directory(of: path), default: RecordPicker(erasures)].redacted(piece)
        }
        try journaling { () throws(SystemError) in try eraseOrderFiles() }
    }

    private func rewriteTextFiles(_ rewrite: (TextPiece, _ path: String) throws(JournalError) -> [UInt8])
        throws(JournalError)
    {
        for path in textFiles {
            let old = try journaling { () throws(SystemError) in try disk.contents(of: path) ?? [] }
            var new: [UInt8] = []
            for piece in TextPiece.all(in: old) { new += try rewrite(piece, path) }
            if new != old { try journaling { () throws(SystemError) in try disk.replace(path, with: new) } }
        }
    }

    /// A file in `orders/` is kept without the details, since it may be all that is left of a sale.
    private func eraseOrderFiles() throws(SystemError) {
        let folder = OrderFolder(disk: disk)
        for (path, order) in orderFiles {
            guard path == OrderFolder.path(of: order) else {
                try disk.remove(path)
                continue
            }
            try folder.rewrite(erased: order.withoutDetails())
        }
        for path in uselessFiles { try unlessMissing { () throws(SystemError) in try disk.remove(path) } }
        // Every directory is synced, since an earlier try may have changed one and then failed to sync it.
        for directory in directories { try disk.walk(directory, visit: { _ in }, leave: disk.syncDirectory) }
    }

    /// All of a torn write counts as broken. Its orders were never confirmed, and their retries got other ids.
    private static func isBroken(_ piece: TextPiece, in path: String) -> Bool {
        piece.record == nil || path.hasSuffix(Layout.tornTail)
    }

    /// A detail as a record spells it. Damage may have taken its quotes, but a short one would match by chance without.
    private static func fragment(of detail: String) -> [UInt8] {
        let quoted = JSONWriter.bytes { $0.value(detail) }
        return quoted.count < 8 ? quoted : Array(quoted.dropFirst().dropLast())
    }
}
