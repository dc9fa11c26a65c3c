import Arguments
import CupcakeProtocol
import Glibc

let program = Program(
    Command.root, version: productVersion, globalOptions: Session.options,
    sections: [("EXIT STATUS", Failure.Status.meanings), ("ENVIRONMENT", Session.variables)])
let (action, invocation) = program.parseOrExit()

// A closed pipe becomes an error, so that a command can settle what it has begun.
signal(SIGPIPE, SIG_IGN)
do {
    try await action(Session(invocation))
} catch let error as UsageError {
    program.exit(error, in: invocation)
} catch {
    Failure(error).exit(printingJSON: invocation.has(Session.json))
}
