/// An exact sum of fractions that are not negative. Their denominators must be below 2^31.
///
/// A common denominator would soon overflow, so none is formed.
struct FractionSum {
    private var whole = 0
    /// Each is less than 1, and has a denominator of its own.
    private var fractions: [(numerator: Int, denominator: Int)] = []

    mutating func add(_ numerator: Int, over denominator: Int) {
        let index = fractions.firstIndex { $0.denominator == denominator } ?? fractions.count
        if index == fractions.count { fractions.append((0, denominator)) }
        let sum = fractions[index].numerator + numerator
        whole += sum / denominator
        fractions[index].numerator = sum % denominator
    }

    /// To the nearest whole number, with a half going up.
    var rounded: Int {
        if fractions.count == 1 { return whole + (2 * fractions[0].numerator >= fractions[0].denominator ? 1 : 0) }
        var sum = self
        sum.add(1, over: 2)
        return sum.roundedDown
    }

    /// Multiplying by the first denominator makes that fraction whole, which leaves a sum with one fraction fewer.
    /// Rounding that down, and then dividing and rounding down again, loses nothing.
    private var roundedDown: Int {
        guard let first = fractions.first else { return whole }
        var scaled = FractionSum()
        for other in fractions.dropFirst() { scaled.add(other.numerator * first.denominator, over: other.denominator) }
        return whole + (first.numerator + scaled.roundedDown) / first.denominator
    }
}
