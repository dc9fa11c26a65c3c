import Arguments
import CupcakeProtocol
import Posix

let program = Program(
    Command.root, version: productVersion, globalOptions: Session.options,
    sections: [("EXIT STATUS", CommandError.Status.meanings), ("ENVIRONMENT", Session.variables)])
let (action, invocation) = program.parseOrExit()

// A command must be able to finish what it has begun, such as reporting an order as ready, after its reader has left.
ignoreBrokenPipes()
LocalTime.prepareToChangeZone()
do {
    try await action(Session(invocation))
} catch let error as UsageError {
    program.exit(error, in: invocation)
} catch {
    CommandError(error).exit(printingJSON: invocation.has(Session.json))
}
