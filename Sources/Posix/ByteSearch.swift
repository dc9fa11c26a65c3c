import Glibc

/// The C library's searches, which look at many bytes at a time.
extension UnsafeBufferPointer<UInt8> {
    /// The offset of the first such byte at or after `start`.
    package func offset(of byte: UInt8, from start: Int) -> Int? {
        guard let baseAddress, start < count, let found = memchr(baseAddress + start, Int32(byte), count - start)
        else { return nil }
        return UnsafeRawPointer(found) - UnsafeRawPointer(baseAddress)
    }
}

extension [UInt8] {
    /// The offset of the first place at or after `start` where these bytes spell `text`, which must not be empty.
    package func offset(of text: [UInt8], from start: Int = 0) -> Int? {
        withUnsafeBufferPointer { bytes in
            var next = start
            while let found = bytes.offset(of: text[0], from: next), found + text.count <= count {
                if let base = bytes.baseAddress, memcmp(base + found, text, text.count) == 0 { return found }
                next = found + 1
            }
            return nil
        }
    }
}
