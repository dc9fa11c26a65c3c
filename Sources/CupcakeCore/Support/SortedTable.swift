/// A map with few keys, which mostly come in rising order. Finding one costs less than hashing it would.
struct SortedTable<Key: Comparable, Value> {
    private(set) var rows: [(key: Key, value: Value)] = []

    subscript(key: Key) -> Value? {
        let (index, isThere) = place(of: key)
        return isThere ? rows[index].value : nil
    }

    /// Changes the key's value, which is `fresh` if it had none.
    mutating func update<Result>(_ key: Key, fresh: Value, _ change: (inout Value) -> Result) -> Result {
        let (index, isThere) = place(of: key)
        if !isThere { rows.insert((key, fresh), at: index) }
        return change(&rows[index].value)
    }

    mutating func remove(_ key: Key) {
        let (index, isThere) = place(of: key)
        if isThere { rows.remove(at: index) }
    }

    private func place(of key: Key) -> (index: Int, isThere: Bool) {
        var (low, high) = (0, rows.count)
        while low < high {
            let middle = (low + high) / 2
            if rows[middle].key < key { low = middle + 1 } else { high = middle }
        }
        return (low, low < rows.count && rows[low].key == key)
    }
}
