import Glibc

extension Console {
    /// Asks on standard error, and reads a line from the terminal without showing it. Nil at the end of the input.
    package static func readHiddenLine(after question: String) throws(SystemError) -> String? {
        var usual = termios()
        _ = try systemCall("read the terminal's settings") { tcgetattr(STDIN_FILENO, &usual) }
        var hidden = usual
        hidden.c_lflag = hidden.c_lflag & ~tcflag_t(ECHO) | tcflag_t(ECHONL)
        _ = try systemCall("hide what is typed") { tcsetattr(STDIN_FILENO, TCSANOW, &hidden) }
        defer { tcsetattr(STDIN_FILENO, TCSANOW, &usual) }
        try error.write(Array(question.utf8))
        return readLine()
    }
}
