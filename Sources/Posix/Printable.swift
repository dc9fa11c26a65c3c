/// The text with everything that could steer a terminal, or reorder what stands around it, written as `\u{1B}`.
package func printable(_ text: String) -> String {
    guard text.unicodeScalars.contains(where: \.steersTerminal) else { return text }
    return text.unicodeScalars.map {
        $0.steersTerminal ? "\\u{\(String($0.value, radix: 16, uppercase: true))}" : String($0)
    }
    .joined()
}

extension Unicode.Scalar {
    /// Controls, line and paragraph separators, and bidirectional embeddings, overrides and isolates.
    package var steersTerminal: Bool {
        switch value {
        case 0..<0x20, 0x7F...0x9F, 0x2028...0x202E, 0x2066...0x2069: true
        default: false
        }
    }
}
