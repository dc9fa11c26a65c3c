/// A whole number as text, which is written straight to its place without becoming a `String`.
package struct DecimalDigits {
    /// How many bytes it takes, with any minus sign.
    package let length: Int
    private let magnitude: UInt

    package init(of number: Int) {
        var (length, limit) = (number < 0 ? 2 : 1, 10 as UInt)
        while number.magnitude >= limit { (length, limit) = (length &+ 1, limit &* 10) }
        self.length = length
        magnitude = number.magnitude
    }

    package func write(into text: UnsafeMutablePointer<UInt8>) {
        var (rest, offset) = (magnitude, length)
        text[0] = UInt8(ascii: "-")  // The first digit takes its place, unless room was left for it.
        repeat {
            offset &-= 1
            text[offset] = UInt8(ascii: "0") &+ UInt8(truncatingIfNeeded: rest % 10)
            rest /= 10
        } while rest > 0
    }
}
