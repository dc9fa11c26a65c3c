import Arguments
import CupcakeProtocol
import CupcakeServer
import Posix

let program = Program(
    Command.root, version: productVersion, globalOptions: [.config, .dataDirectory], manualSection: 8,
    sections: Command.manualSections)
let (action, invocation) = program.parseOrExit()
ThisProcess.ignoreFileSizeSignal()

do {
    for line in try action(invocation) { Console.output.say(printable(line)) }
} catch let error as UsageError {
    program.exit(error, in: invocation)
} catch {
    let failure = Failure(error)
    for line in failure.lines { Log.error(line) }
    Log.flush()
    exitProcess(failure.status.rawValue)
}
Log.flush()
