import FoundationEssentials
import SystemCalls

/// Reads a file in UTF-8, or in the encoding that its byte-order mark names. Returns nil if it is in neither.
package func readTextFile(_ path: String, maxBytes: Int) throws(System.Failure) -> String? {
    let bytes = try System.readFile(path, maxBytes: maxBytes)
    // Nearly any even number of bytes is valid UTF-16, so that is tried only after a byte-order mark.
    let isMarked = [[0xFF, 0xFE], [0xFE, 0xFF], [0, 0, 0xFE, 0xFF]].contains { bytes.starts(with: $0) }
    let encodings: [String.Encoding] = isMarked ? [.utf32, .utf16] : [.utf8]
    // Foundation removes the mark. A file with UTF-16's mark is invalid in UTF-32.
    return encodings.lazy.compactMap { String(bytes: bytes, encoding: $0) }.first
}
