/// Finds an order by the hash of its key. It stores only order numbers, and asks the book for their keys.
///
/// The table is cut into shards that grow one at a time, so no insertion waits for millions of others to move.
struct KeyTable {
    private static let shardBits: UInt64 = 10

    /// Open addressing with linear probing; 0 is an empty slot.
    private var shards = [[UInt32]](repeating: [0, 0, 0, 0], count: 1 << shardBits)
    private var counts = [Int](repeating: 0, count: 1 << shardBits)
    /// Unknown to callers, so that none can choose keys that crowd one slot.
    private let multiplier: UInt64

    init(seed: UInt64) { multiplier = seed | 1 }

    func number(for key: Token, keyOf: (Int) -> Token) -> Int? {
        let (shard, slot) = probe(key) { keyOf($0) == key }
        return shards[shard][slot] == 0 ? nil : Int(shards[shard][slot])
    }

    mutating func insert(_ number: Int, for key: Token, keyOf: (Int) -> Token) {
        let shard = home(of: key).shard
        counts[shard] += 1
        if counts[shard] * 3 > shards[shard].count * 2 {
            rebuild(shard, size: shards[shard].count * 2, without: 0, keyOf: keyOf)
        }
        shards[shard][probe(key) { _ in false }.slot] = UInt32(number)
    }

    mutating func remove(_ number: Int, for key: Token, keyOf: (Int) -> Token) {
        let shard = home(of: key).shard
        counts[shard] -= 1
        rebuild(shard, size: shards[shard].count, without: number, keyOf: keyOf)
    }

    private mutating func rebuild(_ shard: Int, size: Int, without removed: Int, keyOf: (Int) -> Token) {
        let entries = shards[shard].filter { $0 != 0 && $0 != removed }.map { ($0, keyOf(Int($0))) }
        shards[shard] = [UInt32](repeating: 0, count: size)
        for (number, key) in entries { shards[shard][probe(key) { _ in false }.slot] = number }
    }

    private func home(of key: Token) -> (shard: Int, slot: Int) {
        let bits = (UInt64(key.high) << 32 | UInt64(key.middle)) &* multiplier
        return (Int(bits >> (64 - Self.shardBits)), Int(bits >> 24))
    }

    /// The first slot on the key's path that is empty or holds a matching order.
    private func probe(_ key: Token, matches: (Int) -> Bool) -> (shard: Int, slot: Int) {
        let (shard, start) = home(of: key)
        let slots = shards[shard]
        var slot = start & (slots.count - 1)
        while slots[slot] != 0, !matches(Int(slots[slot])) { slot = (slot + 1) & (slots.count - 1) }
        return (shard, slot)
    }
}
