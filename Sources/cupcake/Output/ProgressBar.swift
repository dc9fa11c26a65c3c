import Posix

/// One line on standard error that is drawn over again as work goes on. Only a terminal gets it.
struct ProgressBar {
    private static let cells = 24

    /// Without a fraction there is only the label.
    func show(_ fraction: Double?, _ label: String) {
        var line = Line(label)
        if let fraction {
            let done = Int(fraction * Double(Self.cells))
            let (full, empty) = (String(repeating: "█", count: done), String(repeating: "░", count: Self.cells - done))
            line = "\(full, .accent)\(empty, .faint) \(Int(fraction * 100))%  \(label)"
        }
        // A line that wraps could not be drawn over.
        draw(line.cut(to: max(1, Screen.error.proseWidth - 1)))
    }

    /// Makes way for other output.
    func erase() { draw("") }

    private func draw(_ line: Line) {
        guard Screen.error.isTerminal, environment("TERM") != "dumb" else { return }
        try? Screen.error.write([line.padded(to: Screen.error.proseWidth - 1)], terminator: "\r")
    }
}
