/// A value that is written as a fixed number of plain ASCII characters, straight into its place in a message.
@usableFromInline package protocol Spellable {
    static var spelledLength: Int { get }
    func spell(into text: UnsafeMutablePointer<UInt8>)
}

extension Spellable {
    func spelled() -> String {
        String(unsafeUninitializedCapacity: Self.spelledLength) { text in
            if let start = text.baseAddress { spell(into: start) }
            return Self.spelledLength
        }
    }
}

extension UnsafeMutablePointer<UInt8> {
    /// Writes a number's last two digits, and then a character if there is one.
    @inline(__always)
    func put(_ number: Int, at offset: Int, then character: Unicode.Scalar? = nil) {
        self[offset] = UInt8(ascii: "0") + UInt8(number.magnitude / 10 % 10)
        self[offset + 1] = UInt8(ascii: "0") + UInt8(number.magnitude % 10)
        if let character { self[offset + 2] = UInt8(ascii: character) }
    }
}
