import Arguments
import Glibc
import Posix

/// Questions for the person at the terminal.
struct Prompt {
    static let yes = Option("yes", help: "Ask nothing, even on a terminal")

    /// Nil if there is nobody to ask.
    init?(_ given: Invocation) {
        guard !given.has(Self.yes), isatty(STDIN_FILENO) == 1, Console.error.isTerminal else { return nil }
    }

    /// The answer without spaces at its ends.
    func ask(_ question: Line) throws(Failure) -> String {
        try? Screen.error.write(["\(question) "], terminator: "")
        guard let answer = readLine() else {
            Screen.error.say([""])
            throw Failure(.refused, "the input ended, so nothing was done")
        }
        return String(answer.drop(while: \.isWhitespace).reversed().drop(while: \.isWhitespace).reversed())
    }

    /// No, unless the answer is yes.
    func confirm(_ question: Line) throws(Failure) -> Bool {
        while true {
            let answer = try ask("\(question) [y/N]").lowercased()
            if ["y", "yes"].contains(answer) { return true }
            if ["", "n", "no"].contains(answer) { return false }
        }
    }
}
