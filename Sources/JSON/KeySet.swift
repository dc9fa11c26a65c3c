/// The keys of one object so far, to catch one that is given twice. Small objects need no allocation.
struct KeySet {
    private static let largestSmallObject = 32

    private let first: Int
    private var count = 0
    /// One bit for each key so far, by its length and its ends. Only a key whose bit is set needs comparing.
    private var summary: UInt64 = 0
    private var spelledOut: Set<[UInt8]>?

    init(first: Int) { self.first = first }

    /// Adds the key, which is the last of the nodes. False if the object has it already.
    @inline(__always)
    mutating func insert(_ key: Bytes, lastOf nodes: [JSON.Node], in text: Bytes) -> Bool {
        count &+= 1
        guard count <= Self.largestSmallObject else { return spellOut(key, nodes, text) }
        let bit: UInt64 = 1 &<< (key.count &* 7 &+ Int(key.first ?? 0) &* 3 &+ Int(key.last ?? 0))
        defer { summary |= bit }
        return summary & bit == 0 || !hasEarlier(key, nodes, text)
    }

    @inline(never)
    private func hasEarlier(_ key: Bytes, _ nodes: [JSON.Node], _ text: Bytes) -> Bool {
        anyEarlierKey(nodes, text) { $0.elementsEqual(key) }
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
