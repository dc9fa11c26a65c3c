import CupcakeCore
import Sodium

/// Random tokens, whose bits are made many at a time.
final class RandomPool {
    private var words = [UInt64](repeating: 0, count: 512)
    private var left = 0

    func token() -> Token {
        if left == 0 {
            left = words.count
            Sodium.randomize(&words)
        }
        left -= 2
        return Token(bits: words[left], words[left + 1])
    }
}
