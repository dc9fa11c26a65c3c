import Archive
import CupcakeCore

/// Something whose erasure is in the log, and that the eraser is to remove from the disk.
enum Erasure: Hashable, Sendable, CustomStringConvertible {
    case order(number: Int)
    case list(ListErasure)

    var orderNumber: Int? { if case .order(let number) = self { number } else { nil } }

    var list: ListErasure? { if case .list(let erasure) = self { erasure } else { nil } }

    var description: String { orderNumber.map { "order \($0)" } ?? "a list of favorites" }

    /// Lists come first, and then orders by their numbers.
    static func isBefore(_ left: Erasure, _ right: Erasure) -> Bool { left.orderNumber ?? 0 < right.orderNumber ?? 0 }
}

/// No order has the number 0, which stands before a list.
extension Erasure: Archivable {
    init(from archive: inout ArchiveReader) throws(UnusableArchive) {
        let number: Int = try archive.read()
        self = number == 0 ? .list(try archive.read()) : .order(number: number)
    }

    func write(to archive: inout ArchiveWriter) {
        archive.write(orderNumber ?? 0)
        list?.write(to: &archive)
    }
}
