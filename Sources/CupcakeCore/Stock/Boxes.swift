/// The numbers of cakes that fill whole boxes.
struct Boxes: Sendable {
    private let sizes: [Int]
    /// By the number of cakes, up to the most that an order can have.
    private var fills: [Bool] = []

    init(sizes: [Int]) {
        self.sizes = sizes
        guard !sizes.isEmpty else { return }
        fills = [true]
        for count in 1...Menu.largestQuantity { fills.append(sizes.contains { $0 <= count && fills[count - $0] }) }
    }

    func areFilled(by count: Int) -> Bool { !fills.indices.contains(count) || fills[count] }

    /// What is wrong with so many cakes, or nil if they fill whole boxes. The advice stays within the range.
    func problem(with count: Int, within range: ClosedRange<Int>) -> String? {
        guard !areFilled(by: count) else { return nil }
        let fewer = range.reversed().first { $0 < count && fills[$0] }
        let more = range.first { $0 > count && fills[$0] }
        let nearest = [fewer, more].compactMap { $0.map(String.init) }.joined(separator: " or ")
        return
            "cakes come in boxes of \(Text.list(sizes.map(String.init))), which \(count) do not fill; order \(nearest)"
    }
}

extension Menu {
    /// False if no number of cakes in the menu's range fills whole boxes.
    package var canFillBoxes: Bool {
        let boxes = Boxes(sizes: boxSizes)
        return maxQuantity < minQuantity || (minQuantity...maxQuantity).contains(where: boxes.areFilled)
    }
}
