import Archive

/// Every order's sale, packed, so that a change to an order can be entered in the books without reading the disk.
///
/// Most orders are for the same few things, and equal sales share their bytes. One that is unlike any recent sale
/// takes about 8 bytes for each posting.
struct SaleTable {
    private static let recentCount = 1 << 16

    /// Each sale as numbers of seven bits to the byte, the lowest first, where the top bit says that more follow.
    private var bytes = PagedArray<UInt8>()
    /// By a hash of its numbers, where a recent sale starts.
    private var recent = [UInt32](repeating: .max, count: recentCount)

    /// Its places have 32 bits, and no sale is anywhere near a megabyte.
    var isFull: Bool { bytes.count > Int(UInt32.max) - 1 << 20 }

    /// Returns the sale's place.
    mutating func add(_ sale: Sale) -> UInt32 {
        var hash = 0
        sale.forEachNumber { hash = (hash &+ $0) &* 0x5851_F42D_4C95_7F2D }
        let slot = (hash >> 40) & (Self.recentCount - 1)
        if recent[slot] != .max, holds(sale, at: recent[slot]) { return recent[slot] }
        recent[slot] = UInt32(truncatingIfNeeded: bytes.count)
        sale.forEachNumber { number in
            var rest = number
            while rest >= 0x80 {
                bytes.append(UInt8(rest & 0x7F) | 0x80)
                rest >>= 7
            }
            bytes.append(UInt8(rest))
        }
        return recent[slot]
    }

    subscript(place: UInt32) -> Sale {
        var offset = Int(place)
        let (quantity, cakeCount) = (number(at: &offset), number(at: &offset))
        let (totalCents, keptCents) = (number(at: &offset), number(at: &offset))
        let flavor = number(at: &offset)
        let postings = (0..<number(at: &offset)).map { _ in
            Posting(account: number(at: &offset), cakes: number(at: &offset), cents: number(at: &offset))
        }
        return Sale(
            quantity: quantity, cakeCount: cakeCount, totalCents: totalCents, soleFlavor: flavor > 0 ? flavor - 1 : nil,
            keptCents: keptCents,
            postings: postings)
    }

    private func holds(_ sale: Sale, at place: UInt32) -> Bool {
        var offset = Int(place)
        var isEqual = true
        sale.forEachNumber { isEqual = isEqual && number(at: &offset) == $0 }
        return isEqual
    }

    private func number(at offset: inout Int) -> Int {
        var number = 0
        var shift = 0
        while true {
            let byte = bytes[offset]
            offset += 1
            number |= Int(byte & 0x7F) << shift
            guard byte >= 0x80 else { return number }
            shift += 7
        }
    }
}

extension Sale {
    fileprivate func forEachNumber(_ body: (Int) -> Void) {
        body(quantity)
        body(cakeCount)
        body(totalCents)
        body(keptCents)
        body(soleFlavor.map { $0 + 1 } ?? 0)
        body(postings.count)
        for posting in postings {
            body(posting.account)
            body(posting.cakes)
            body(posting.cents)
        }
    }
}

/// `recent` only saves memory, so it starts empty again.
extension SaleTable: Archivable {
    init(from archive: inout ArchiveReader) throws(UnusableArchive) {
        bytes = try archive.read()
    }

    func write(to archive: inout ArchiveWriter) { archive.write(bytes) }
}
