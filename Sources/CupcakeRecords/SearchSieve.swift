import CupcakeCore
import JSON

/// Rules most records out of a search by their bytes alone, which costs far less than parsing them.
package struct SearchSieve: Sendable {
    private static let blockSize = 64

    /// The longest word of the search, as `Text.searchable` gives it.
    private let word: [UInt8]

    /// Nil if the filter has no word that a matching order's record is sure to hold.
    package init?(_ filter: OrderFilter) {
        let standIn = Text.searchable(OrderItem.customTitle)
        let words = OrderSearch(filter.search ?? "").literalWords.filter { $0.count >= 2 && !standIn.contains(run: $0) }
        guard let longest = words.max(by: { $0.count < $1.count }) else { return nil }
        word = longest
    }

    /// False only if no text in the record has the word. A record with an accent or an escape always passes.
    package func passes(_ record: Bytes) -> Bool {
        for start in stride(from: 0, to: record.count, by: Self.blockSize) {
            let end = min(start + Self.blockSize, record.count)
            guard end == record.count || needsLook(Bytes(rebasing: record[start...end])) else { continue }
            for offset in start..<end {
                let byte = record[offset]
                if byte >= 0x80 || byte == UInt8(ascii: "\\") { return true }
                if byte | 0x20 == word[0] | 0x20, hasWord(record[offset...]) { return true }
            }
        }
        return false
    }

    /// Takes a block and the byte after it. The loop has no branch, so the compiler has it take many bytes at once.
    private func needsLook(_ block: Bytes) -> Bool {
        func bit(_ condition: Bool) -> UInt8 { condition ? 1 : 0 }
        let (first, second) = (word[0] | 0x20, word[1] | 0x20)
        var found: UInt8 = 0
        for offset in 0..<Self.blockSize {
            let (byte, next) = (block[offset], block[offset + 1])
            found |= bit(byte | 0x20 == first) & (bit(next | 0x20 == second) | bit(next == 0x20))
            found |= bit(byte >= 0x80) | bit(byte == UInt8(ascii: "\\"))
        }
        return found != 0
    }

    /// Setting bit 5 makes a letter lower case. It also makes some signs alike, which only lets more records pass.
    private func hasWord(_ text: Slice<Bytes>) -> Bool {
        text.lazy.filter { $0 != 0x20 }.starts(with: word) { $0 | 0x20 == $1 | 0x20 }
    }
}
