import Arguments
import Glibc
import Posix

/// Standard output or standard error, as a place where a person may be reading.
struct Screen {
    static let output = Screen(.output)
    static let error = Screen(.error)

    let isTerminal: Bool
    private let console: Console
    private let usesColor: Bool

    private init(_ console: Console) {
        self.console = console
        isTerminal = console.isTerminal
        usesColor = isTerminal && environment("NO_COLOR") == nil && environment("TERM") != "dumb"
    }

    /// In cells, or nil where a line may be of any length.
    var width: Int? {
        if let columns = environment("COLUMNS").flatMap({ UInt16($0) }), columns > 0 { return Int(columns) }
        var size = winsize()
        return ioctl(console.rawValue, UInt(TIOCGWINSZ), &size) == 0 && size.ws_col > 0 ? Int(size.ws_col) : nil
    }

    /// Long lines of prose are hard to read, however wide the terminal.
    var proseWidth: Int { min(width ?? 80, 100) }

    func write(_ lines: [Line], terminator: String = "\n") throws(SystemError) {
        try console.write(lines.flatMap { ($0.rendered(inColor: usesColor) + terminator).utf8 })
    }

    /// JSON may hold some characters raw that steer a terminal. Escaped, they are the same value.
    func write(json text: String) throws(SystemError) {
        guard text.utf8.contains(where: { $0 >= 0x7F }) else { return try console.write(Array(text.utf8)) }
        let escaped = text.unicodeScalars.map { scalar in
            guard scalar.steersTerminal, scalar.value >= 0x7F else { return String(scalar) }
            return "\\u" + String(0x10000 + scalar.value, radix: 16).dropFirst()
        }
        try console.write(Array(escaped.joined().utf8))
    }

    /// Writes lines whose loss there would be nowhere to report.
    func say(_ lines: [Line]) { try? write(lines) }

    func warn(_ message: Line) { say(["\("cupcake: warning:", .caution) \(message)"]) }
}
