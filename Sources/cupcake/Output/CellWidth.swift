extension String {
    /// How many of a terminal's cells the text takes.
    var cellWidth: Int { utf8.allSatisfy { $0 < 0x80 } ? utf8.count : reduce(0) { $0 + $1.cellWidth } }
}

extension Character {
    var cellWidth: Int {
        let isEmoji = unicodeScalars.contains { $0.properties.isEmojiPresentation || $0 == "\u{FE0F}" }
        return isEmoji ? 2 : unicodeScalars.reduce(0) { $0 + $1.cellWidth }
    }
}

extension Unicode.Scalar {
    fileprivate var cellWidth: Int {
        if [.nonspacingMark, .enclosingMark, .format].contains(properties.generalCategory) {
            return self == "\u{AD}" ? 1 : 0
        }
        switch value {
        // Hangul vowels and finals, which join the letter before them.
        case 0x1160...0x11FF, 0xD7B0...0xD7FF: return 0
        // The East Asian wide and full-width blocks.
        case 0x1100...0x115F, 0x2329...0x232A, 0x2E80...0x303E, 0x3041...0xA4CF, 0xA960...0xA97F, 0xAC00...0xD7A3,
            0xF900...0xFAFF, 0xFE10...0xFE19, 0xFE30...0xFE6F, 0xFF01...0xFF60, 0xFFE0...0xFFE6, 0x16FE0...0x1B2FF,
            0x1F200...0x1F2FF, 0x20000...0x3FFFD:
            return 2
        default: return 1
        }
    }
}
