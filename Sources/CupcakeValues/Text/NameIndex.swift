/// Finds a name in a list that the settings can make long. Its work for each request stays small, because the list
/// is prepared once, and edit distances are left to be worked out for only a few candidates.
package struct NameIndex: Sendable {
    private static let candidateCount = 12

    package let lowercased: [String]
    /// Most callers send a name just as the menu has it.
    private var byName: [String: Int] = [:]
    private var byLowercased: [String: Int] = [:]
    /// Names that differ only in their accents share a key.
    private var byFolded: [[UInt8]: [Int]] = [:]
    private let signatures: [UInt128]

    package init(_ names: [String]) {
        lowercased = names.map { $0.lowercased() }
        signatures = names.map(Self.signature)
        for (index, name) in names.enumerated() {
            byLowercased[lowercased[index]] = byLowercased[lowercased[index]] ?? index
            byName[name] = byLowercased[lowercased[index]]
            byFolded[Text.folded(name), default: []].append(index)
        }
    }

    /// The name that differs from the text at most in case.
    package func exactIndex(of text: String) -> Int? { byLowercased[text.lowercased()] }

    /// The exact name, or else the only one that differs from the text at most in case and accents.
    package func index(of text: String) -> Int? {
        if let index = byName[text] { return index }
        if let index = exactIndex(of: text) { return index }
        guard let similar = byFolded[Text.folded(text)], similar.count == 1 else { return nil }
        return similar[0]
    }

    /// The few names that have most pairs of letters in common with the text, in the list's order.
    package func candidates(near text: String) -> [Int] {
        let typed = Self.signature(of: text)
        var best: [(index: Int, distance: Int)] = []
        for (index, signature) in signatures.enumerated() {
            let distance = 3 * (typed & ~signature).nonzeroBitCount + (signature & ~typed).nonzeroBitCount
            if best.count == Self.candidateCount {
                guard let worst = best.last, distance < worst.distance else { continue }
                best.removeLast()
            }
            best.insert((index, distance), at: best.firstIndex { $0.distance > distance } ?? best.count)
        }
        return best.map(\.index).sorted()
    }

    /// One bit for each pair of neighbouring letters.
    private static func signature(of text: String) -> UInt128 {
        let letters = Text.foldedStart(of: text)
        var signature = UInt128.zero
        for (previous, letter) in zip([0] + letters, letters) {
            let pair = Int(previous) * 31 + Int(letter)
            signature |= 1 << (pair % 128)
        }
        return signature
    }
}
