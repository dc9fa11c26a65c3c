/// Finds an order by the hash of its key. It stores only order numbers, and asks the book for their keys.
///
/// The table is cut into shards that grow one at a time, so no insertion waits for millions of others to move.
struct KeyTable {
    /// Five bytes. A `UInt32` among them would be padded to eight.
    private struct Slot {
        static let empty = Slot(number: 0, tag: 0)

        private var bytes: (UInt8, UInt8, UInt8, UInt8)
        /// A byte of the key, which spares most probes a trip to the book. 0 in an empty slot.
        let tag: UInt8

        init(number: Int, tag: UInt8) {
            bytes = unsafeBitCast(UInt32(number), to: (UInt8, UInt8, UInt8, UInt8).self)
            self.tag = tag
        }

        var number: Int { Int(unsafeBitCast(bytes, to: UInt32.self)) }
    }

    private typealias Home = (shard: Int, slot: Int, tag: UInt8)

    private static let shardBits: UInt64 = 8

    /// Open addressing with linear probing. Until `open` they are plain lists, which replay fills much faster.
    private var shards = [[Slot]](repeating: [], count: 1 << shardBits)
    private var isOpen = false
    private var counts = [Int](repeating: 0, count: 1 << shardBits)
    /// Unknown to callers, so that none can choose keys that crowd one slot.
    private let multiplier: UInt64

    init(seed: UInt64) { multiplier = seed | 1 }

    mutating func open(keyOf: (Int) -> Token) {
        for shard in shards.indices { rebuild(shard, keyOf: keyOf) }
        isOpen = true
    }

    func number(for key: Token, keyOf: (Int) -> Token) -> Int? {
        precondition(isOpen, "keys are looked up only after replay")
        let home = home(of: key)
        let index = Self.probe(shards[home.shard], from: home.slot) { $0.tag == home.tag && keyOf($0.number) == key }
        let slot = shards[home.shard][index]
        return slot.tag == 0 ? nil : slot.number
    }

    mutating func insert(_ number: Int, for key: Token, keyOf: (Int) -> Token) {
        let home = home(of: key)
        counts[home.shard] += 1
        guard isOpen else { return shards[home.shard].append(Slot(number: number, tag: home.tag)) }
        if !Self.fits(counts[home.shard], in: shards[home.shard].count) { rebuild(home.shard, keyOf: keyOf) }
        Self.put(number, at: home, in: &shards[home.shard])
    }

    mutating func remove(_ number: Int, for key: Token, keyOf: (Int) -> Token) {
        let (shard, start, _) = home(of: key)
        counts[shard] -= 1
        // A hole would hide the keys that had probed past it, so the rest of the run is put in again.
        var index = Self.probe(shards[shard], from: start) { $0.number == number }
        while shards[shard][index].tag != 0 {
            let taken = exchange(&shards[shard][index], with: .empty).number
            if taken != number { Self.put(taken, at: home(of: keyOf(taken)), in: &shards[shard]) }
            index = (index + 1) & (shards[shard].count - 1)
        }
    }

    private mutating func rebuild(_ shard: Int, keyOf: (Int) -> Token) {
        let numbers = shards[shard].filter { $0.tag != 0 }.map(\.number)
        // The keys lie all over memory. Fetched in a loop of their own, their cache misses overlap.
        let keys = numbers.map(keyOf)
        var size = 64
        while !Self.fits(counts[shard], in: size) { size *= 2 }
        var slots = Array(repeating: Slot.empty, count: size)
        for (number, key) in zip(numbers, keys) { Self.put(number, at: home(of: key), in: &slots) }
        shards[shard] = slots
    }

    private func home(of key: Token) -> Home {
        let bits = (UInt64(key.high) << 32 | UInt64(key.middle)) &* multiplier
        return (Int(bits >> (64 - Self.shardBits)), Int(bits >> 24), max(UInt8(truncatingIfNeeded: key.low), 1))
    }

    private static func fits(_ count: Int, in size: Int) -> Bool { count * 5 <= size * 4 }

    private static func put(_ number: Int, at home: Home, in slots: inout [Slot]) {
        slots[probe(slots, from: home.slot) { _ in false }] = Slot(number: number, tag: home.tag)
    }

    /// The first slot on the key's path that is empty or matches.
    private static func probe(_ slots: [Slot], from start: Int, matches: (Slot) -> Bool) -> Int {
        var index = start & (slots.count - 1)
        while slots[index].tag != 0, !matches(slots[index]) { index = (index + 1) & (slots.count - 1) }
        return index
    }
}
