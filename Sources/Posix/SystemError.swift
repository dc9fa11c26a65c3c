import Glibc

/// A failed system call.
package struct SystemError: Error, Equatable, CustomStringConvertible {
    package let code: Int32
    /// What was being done, such as "write /var/lib/cupcaked/journal/00000001.jsonl".
    package let action: String
    private var reason: String?

    package init(_ code: Int32, _ action: String) {
        self.code = code
        self.action = action
    }

    /// For a failure that a library reports in words.
    package init(_ action: String, reason: String, code: Int32 = EIO) {
        self.init(code, action)
        self.reason = reason
    }

    package var isMissingFile: Bool { code == ENOENT }

    package var isDiskFull: Bool { code == ENOSPC || code == EDQUOT }

    package var isNotADirectory: Bool { code == ENOTDIR }

    /// Whether a call that must not block would have had to wait.
    package var wouldBlock: Bool { code == EAGAIN }

    package var description: String { "cannot \(action): \(reason ?? String(cString: strerror(code)))" }
}

/// Makes a system call, again if a signal interrupts it, and turns -1 into an error.
@discardableResult
package func systemCall<Result: FixedWidthInteger>(
    _ action: @autoclosure () -> String, _ call: () -> Result
) throws(SystemError) -> Result {
    while true {
        let result = call()
        guard result == -1 else { return result }
        let code = errno
        guard code == EINTR else { throw SystemError(code, action()) }
    }
}
