import Posix

/// One line on standard error that is drawn over again as work goes on. Only a terminal gets it.
struct ProgressBar {
    private static let cells = 24

    /// Draws the bar and its label. The fraction is from 0 to 1.
    func show(_ fraction: Double, _ label: String) {
        let done = Int(fraction * Double(Self.cells))
        let full = String(repeating: "█", count: done)
        let empty = String(repeating: "░", count: Self.cells - done)
        let line: Line = "\(full, .accent)\(empty, .faint) \(Int(fraction * 100))%  \(label)"
        // A line that wraps could not be drawn over.
        draw(line.cut(to: max(1, Screen.error.proseWidth - 1)))
    }

    /// Clears the line, so that other output can be written.
    func erase() { draw("") }

    private func draw(_ line: Line) {
        guard Screen.error.isTerminal, environment("TERM") != "dumb" else { return }
        try? Screen.error.write([line.padded(to: Screen.error.proseWidth - 1)], terminator: "\r")
    }
}
