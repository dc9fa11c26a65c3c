/// A dictionary that remembers at least its latest `generationSize` entries, and at most twice as many.
package struct RecentMap<Key: Hashable, Value> {
    private let generationSize: Int
    private var newer: [Key: Value] = [:]
    private var older: [Key: Value] = [:]

    package init(generationSize: Int) { self.generationSize = generationSize }

    /// The older generation first.
    package var values: [Value] { Array(older.values) + newer.values }

    package subscript(key: Key) -> Value? {
        get { newer[key] ?? older[key] }
        set {
            if newer.count >= generationSize { (older, newer) = (newer, [:]) }
            older[key] = nil
            newer[key] = newValue
        }
    }
}

extension RecentMap: Sendable where Key: Sendable, Value: Sendable {}
