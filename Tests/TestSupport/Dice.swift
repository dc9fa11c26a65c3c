import CupcakeValues

/// SplitMix64: the same seed always gives the same rolls.
final class Dice {
    private var state: UInt64

    init(seed: Int) { state = UInt64(seed) }

    func next() -> UInt64 {
        state &+= 0x9E37_79B9_7F4A_7C15
        var bits = (state ^ state >> 30) &* 0xBF58_476D_1CE4_E5B9
        bits = (bits ^ bits >> 27) &* 0x94D0_49BB_1331_11EB
        return bits ^ bits >> 31
    }

    func below(_ limit: Int) -> Int { Int(next() % UInt64(limit)) }

    func one(in odds: Int) -> Bool { below(odds) == 0 }

    func pick<Value>(_ values: [Value]) -> Value { values[below(values.count)] }

    func token() -> Token { Token(bits: next(), next()) }
}

/// A promise that was not kept.
struct Violation: Error, CustomStringConvertible {
    let description: String
}

func demand(_ condition: Bool, _ message: @autoclosure () -> String) throws {
    if !condition { throw Violation(description: message()) }
}
