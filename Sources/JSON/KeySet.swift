/// The keys of one object so far, to catch one that is given twice. Small objects need no allocation.
struct KeySet {
    private static let largestSmallObject = 32

    private let first: Int
    private var count = 0
    private var summary: UInt64 = 0
    private var spelledOut: Set<[UInt8]>?

    init(first: Int) { self.first = first }

    /// Adds the key that `nodes` ends with. False if the object has it already.
    @inline(__always)
    mutating func insertLast(of nodes: [JSON.Node], in text: Bytes) -> Bool {
        count += 1
        return nodes[nodes.count - 1].withContent(in: text) { key in
            guard count <= Self.largestSmallObject else { return spellOut(key, nodes, text) }
            let bit: UInt64 = 1 &<< UInt64(key.count &* 7 &+ Int(key.first ?? 0) &* 3 &+ Int(key.last ?? 0))
            defer { summary |= bit }
            return summary & bit == 0 || !anyEarlierKey(nodes, text) { $0.equals(key) }
        }
    }

    private mutating func spellOut(_ key: Bytes, _ nodes: [JSON.Node], _ text: Bytes) -> Bool {
        if spelledOut == nil {
            var earlier: Set<[UInt8]> = []
            _ = anyEarlierKey(nodes, text) { !earlier.insert(Array($0)).inserted }
            spelledOut = earlier
        }
        return spelledOut?.insert(Array(key)).inserted == true
    }

    private func anyEarlierKey(_ nodes: [JSON.Node], _ text: Bytes, matches: (Bytes) -> Bool) -> Bool {
        var position = first
        while position < nodes.count - 1 {
            if nodes[position].withContent(in: text, matches) { return true }
            position = Int(nodes[position + 1].next)
        }
        return false
    }
}
