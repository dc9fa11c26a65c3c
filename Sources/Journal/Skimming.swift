import Glibc
import JSON

/// Reads from the front of text whose layout is known, because we wrote it and its checksum is right.
extension Bytes {
    @inlinable @inline(__always)
    package mutating func take(_ literal: StaticString) -> Bool {
        let length = literal.utf8CodeUnitCount
        guard let baseAddress, count >= length, memcmp(baseAddress, literal.utf8Start, length) == 0 else {
            return false
        }
        self = Bytes(start: baseAddress + length, count: count &- length)
        return true
    }

    /// Gives what stands before the next such character, and moves past it.
    @inlinable @inline(__always)
    package mutating func take(until character: Unicode.Scalar) -> Bytes? {
        guard let baseAddress, let found = memchr(baseAddress, Int32(character.value), count) else { return nil }
        let length = UnsafeRawPointer(found) - UnsafeRawPointer(baseAddress)
        self = Bytes(start: baseAddress + length + 1, count: count &- length &- 1)
        return Bytes(start: baseAddress, count: length)
    }

    package mutating func takeNumber() -> Int? {
        var (value, length) = (0, 0)
        while length < Swift.min(count, 18), self[length] &- UInt8(ascii: "0") < 10 {
            (value, length) = (value &* 10 &+ Int(self[length] & 15), length &+ 1)
        }
        self = Bytes(rebasing: self[length...])
        return length == 0 ? nil : value
    }
}
