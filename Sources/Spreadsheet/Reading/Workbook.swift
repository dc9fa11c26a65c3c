import Parsing
import Posix

/// Turns an .xlsx workbook into CSV, by running `workbook.py` with Debian's Python and its openpyxl.
enum Workbook {
    private static let python = "/usr/bin/python3"
    /// The first bytes of a ZIP archive, which .xlsx and .ods files are, and of an .xls or an encrypted workbook.
    private static let signatures: [[UInt8]] = [[0x50, 0x4B, 0x03, 0x04], [0xD0, 0xCF, 0x11, 0xE0]]

    static func isOne(_ bytes: [UInt8]) -> Bool { signatures.contains { bytes.starts(with: $0) } }

    /// Returns the sheet with this name, or else the only one that has anything in it.
    static func csv(of bytes: [UInt8], name: String, sheet: String?) async throws -> [UInt8] {
        let missing = "needs Debian's python3-openpyxl; install that, or save the sheet as CSV"
        guard Permissions.isExecutableFile(python) else { throw InputError("\(name) \(missing)") }
        let script = String(decoding: PackageResources.workbook_py, as: UTF8.self)
        // -I keeps Python from loading modules out of the current directory, which may hold anyone's files.
        let arguments = [python, "-I", "-W", "ignore", "-c", script, sheet ?? ""]
        let (output, ending) = try await ChildProcess.output(
            of: python, arguments: arguments, input: bytes, limit: Sheet.largestSize)
        switch ending {
        case .exited(status: 0): return output
        case .exited(status: 3): throw InputError("\(name) \(String(decoding: output, as: UTF8.self))")
        case .exited(status: 4): throw InputError("\(name) \(missing)")
        default: throw InputError("\(name) could not be read; save the sheet as .xlsx without a password, or as CSV")
        }
    }
}
