/// Finds an order by the hash of its key. It stores only order numbers, and `keyOf` looks their keys up.
///
/// The table is cut into shards that grow one at a time, so no insertion waits for millions of others to move.
struct KeyTable {
    /// The number is held as four single bytes, because with a `UInt32` the slot would be padded from five to eight.
    private struct Slot {
        static let empty = Slot(number: 0, tag: 0)

        private var bytes: (UInt8, UInt8, UInt8, UInt8)
        /// A byte of the key, so that most probes need not look in the book. 0 in an empty slot.
        let tag: UInt8

        init(number: Int, tag: UInt8) {
            bytes = unsafeBitCast(UInt32(number), to: (UInt8, UInt8, UInt8, UInt8).self)
            self.tag = tag
        }

        var number: Int { Int(unsafeBitCast(bytes, to: UInt32.self)) }
    }

    private typealias Address = (shard: Int, slot: Int, tag: UInt8)

    private static let shardBits: UInt64 = 8

    /// Open addressing with linear probing.
    private var shards: [[Slot]] = []
    private var counts = [Int](repeating: 0, count: 1 << shardBits)
    /// Unknown to callers, so that none can choose keys that crowd one slot.
    private let multiplier: UInt64

    /// Takes in the orders from 1 to `lastNumber`.
    init(seed: UInt64, lastNumber: Int, keyOf: (Int) -> Token) {
        multiplier = seed | 1
        let numbers = stride(from: 1, through: lastNumber, by: 1)
        for number in numbers where keyOf(number) != .absent { counts[address(of: keyOf(number)).shard] += 1 }
        shards = counts.map(Self.emptyShard)
        for number in numbers where keyOf(number) != .absent {
            let address = address(of: keyOf(number))
            Self.put(number, at: address, in: &shards[address.shard])
        }
    }

    func number(for key: Token, keyOf: (Int) -> Token) -> Int? {
        let address = self.address(of: key)
        let index = Self.probe(shards[address.shard], from: address.slot) {
            $0.tag == address.tag && keyOf($0.number) == key
        }
        let slot = shards[address.shard][index]
        return slot.tag == 0 ? nil : slot.number
    }

    mutating func insert(_ number: Int, for key: Token, keyOf: (Int) -> Token) {
        let address = self.address(of: key)
        counts[address.shard] += 1
        if !Self.fits(counts[address.shard], in: shards[address.shard].count) { rebuild(address.shard, keyOf: keyOf) }
        Self.put(number, at: address, in: &shards[address.shard])
    }

    mutating func remove(_ number: Int, for key: Token, keyOf: (Int) -> Token) {
        let (shard, start, _) = address(of: key)
        counts[shard] -= 1
        // A hole would hide the keys that had probed past it, so the rest of the run is inserted again.
        var index = Self.probe(shards[shard], from: start) { $0.number == number }
        while shards[shard][index].tag != 0 {
            let taken = exchange(&shards[shard][index], with: .empty).number
            if taken != number { Self.put(taken, at: address(of: keyOf(taken)), in: &shards[shard]) }
            index = (index + 1) & (shards[shard].count - 1)
        }
    }

    private mutating func rebuild(_ shard: Int, keyOf: (Int) -> Token) {
        let numbers = shards[shard].filter { $0.tag != 0 }.map(\.number)
        // The keys lie all over memory. Fetched in a loop of their own, their cache misses overlap.
        let keys = numbers.map(keyOf)
        var slots = Self.emptyShard(fitting: counts[shard])
        for (number, key) in zip(numbers, keys) { Self.put(number, at: address(of: key), in: &slots) }
        shards[shard] = slots
    }

    private func address(of key: Token) -> Address {
        let bits = key.firstBits &* multiplier
        return (Int(bits >> (64 - Self.shardBits)), Int(bits >> 24), max(UInt8(truncatingIfNeeded: key.low), 1))
    }

    private static func emptyShard(fitting count: Int) -> [Slot] {
        var size = 64
        while !fits(count, in: size) { size *= 2 }
        return Array(repeating: .empty, count: size)
    }

    private static func fits(_ count: Int, in size: Int) -> Bool { count * 5 <= size * 4 }

    private static func put(_ number: Int, at address: Address, in slots: inout [Slot]) {
        slots[probe(slots, from: address.slot) { _ in false }] = Slot(number: number, tag: address.tag)
    }

    /// The first slot on the key's path that is empty or matches.
    private static func probe(_ slots: [Slot], from start: Int, matches: (Slot) -> Bool) -> Int {
        var index = start & (slots.count - 1)
        while slots[index].tag != 0, !matches(slots[index]) { index = (index + 1) & (slots.count - 1) }
        return index
    }
}
