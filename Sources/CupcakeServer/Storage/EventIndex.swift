import Archive

/// Which of the log's sequence numbers are events that consumers are told of, one bit for each.
struct EventIndex {
    /// 64 sequence numbers, of which at least one is an event's.
    private struct Block {
        let number: Int
        var bits: UInt64
        let countBefore: Int
    }

    private var blocks = PagedArray<Block>()
    private(set) var count = 0

    /// Call it with rising sequence numbers.
    mutating func add(_ sequence: Int) {
        if blocks.last?.number != sequence / 64 {
            blocks.append(Block(number: sequence / 64, bits: 0, countBefore: count))
        }
        blocks[blocks.count - 1].bits |= 1 << (sequence % 64)
        count += 1
    }

    func count(after cursor: Int) -> Int {
        guard let (block, later) = firstBlock(after: cursor) else { return 0 }
        return count - block.countBefore - (block.bits.nonzeroBitCount - later.nonzeroBitCount)
    }

    /// The sequence number of the first event after the cursor.
    func first(after cursor: Int) -> Int? {
        firstBlock(after: cursor).map { $0.block.number * 64 + $0.later.trailingZeroBitCount }
    }

    /// The first block that has events after the cursor, and their bits.
    private func firstBlock(after cursor: Int) -> (block: Block, later: UInt64)? {
        let first = blocks.firstIndex(ofSortedWhere: { $0.number >= cursor / 64 })
        for index in first..<min(first + 2, blocks.count) {
            let block = blocks[index]
            let later = block.number > cursor / 64 ? block.bits : block.bits & (.max << (cursor % 64 + 1))
            if later != 0 { return (block, later) }
        }
        return nil
    }
}

extension EventIndex: Archivable {
    init(from archive: inout ArchiveReader) throws(UnusableArchive) {
        blocks = try archive.read()
        count = try archive.read()
    }

    func write(to archive: inout ArchiveWriter) { archive.write(blocks, count) }
}
