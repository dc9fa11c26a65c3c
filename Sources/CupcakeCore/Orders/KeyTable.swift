/// Finds an order by the hash of its key. It stores only order numbers, and asks the book for their keys.
///
/// The table is cut into shards that grow one at a time, so no insertion waits for millions of others to move.
struct KeyTable {
    private static let shardBits: UInt64 = 10

    /// Open addressing with linear probing; 0 is an empty slot.
    private var shards = [[UInt32]](repeating: Array(repeating: 0, count: 64), count: 1 << shardBits)
    private var counts = [Int](repeating: 0, count: 1 << shardBits)
    /// Unknown to callers, so that none can choose keys that crowd one slot.
    private let multiplier: UInt64

    init(seed: UInt64) { multiplier = seed | 1 }

    func number(for key: Token, keyOf: (Int) -> Token) -> Int? {
        let (shard, start) = home(of: key)
        let slot = Self.probe(shards[shard], from: start) { keyOf($0) == key }
        return shards[shard][slot] == 0 ? nil : Int(shards[shard][slot])
    }

    mutating func insert(_ number: Int, for key: Token, keyOf: (Int) -> Token) {
        let (shard, start) = home(of: key)
        counts[shard] += 1
        if counts[shard] * 3 > shards[shard].count * 2 {
            rebuild(shard, size: shards[shard].count * 2, without: 0, keyOf: keyOf)
        }
        let slot = Self.probe(shards[shard], from: start) { _ in false }
        shards[shard][slot] = UInt32(number)
    }

    mutating func remove(_ number: Int, for key: Token, keyOf: (Int) -> Token) {
        let shard = home(of: key).shard
        counts[shard] -= 1
        rebuild(shard, size: shards[shard].count, without: number, keyOf: keyOf)
    }

    private mutating func rebuild(_ shard: Int, size: Int, without removed: Int, keyOf: (Int) -> Token) {
        var slots = [UInt32](repeating: 0, count: size)
        for number in shards[shard] where number != 0 && number != removed {
            slots[Self.probe(slots, from: home(of: keyOf(Int(number))).slot) { _ in false }] = number
        }
        shards[shard] = slots
    }

    private func home(of key: Token) -> (shard: Int, slot: Int) {
        let bits = (UInt64(key.high) << 32 | UInt64(key.middle)) &* multiplier
        return (Int(bits >> (64 - Self.shardBits)), Int(bits >> 24))
    }

    /// The first slot on the key's path that is empty or holds a matching order.
    private static func probe(_ slots: [UInt32], from start: Int, matches: (Int) -> Bool) -> Int {
        var slot = start & (slots.count - 1)
        while slots[slot] != 0, !matches(Int(slots[slot])) { slot = (slot + 1) & (slots.count - 1) }
        return slot
    }
}
