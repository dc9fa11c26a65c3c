import Arguments
import Parsing
import Posix

/// Questions for the person at the terminal.
struct Prompt {
    static let yes = Option("yes", help: "Ask nothing, even on a terminal")

    /// Returns nil with `--yes`, or if there is no terminal to ask on.
    init?(_ given: Invocation) {
        guard !given.has(Self.yes), Console.inputIsTerminal, Console.error.isTerminal else { return nil }
    }

    /// Asks a question, and returns the answer without the spaces at its ends.
    func ask(_ question: Line) throws(CommandError) -> String {
        guard let answer = LineReader.read(after: "\(question) ") else {
            Screen.error.say([""])
            throw CommandError(.refused, "the input ended, so nothing was done")
        }
        return answer.trimmed
    }

    /// Asks until `read` takes the answer, and shows each of its objections.
    func ask<Value>(_ question: Line, _ read: (String) throws -> Value) throws -> Value {
        while true {
            let answer = try ask(question)
            do { return try read(answer) } catch let error as UsageError { object(error.description) } catch let error
                as InputError
            { object(error.description) }
        }
    }

    /// Says what is wrong with an answer.
    func object(_ problem: String) { Screen.error.say([Line(problem, .bad)]) }

    /// Asks until the answer is yes or no. An empty answer means no.
    func confirm(_ question: Line) throws(CommandError) -> Bool {
        while true {
            let answer = try ask("\(question) [y/N]").lowercased()
            if ["y", "yes"].contains(answer) { return true }
            if ["", "n", "no"].contains(answer) { return false }
        }
    }
}
