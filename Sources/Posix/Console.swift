import Glibc

/// Unbuffered standard output and standard error.
package enum Console: Int32, Sendable {
    case output = 1
    case error = 2

    package var isTerminal: Bool { isatty(rawValue) == 1 }

    package func write(_ bytes: [UInt8]) throws(SystemError) {
        var done = 0
        while done < bytes.count {
            done += try systemCall("write to standard \(self)") {
                bytes[done...].withUnsafeBytes { Glibc.write(rawValue, $0.baseAddress, $0.count) }
            }
        }
    }

    /// Writes a line whose loss there would be nowhere to report.
    package func say(_ line: String) { try? write(Array(line.utf8) + [0x0A]) }
}
