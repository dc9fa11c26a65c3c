import Arguments
import CupcakeProtocol
import CupcakeServer
import Glibc
import Posix

let program = Program(
    Command.root, version: productVersion, globalOptions: [.config, .dataDirectory], manualSection: 8,
    sections: Command.manualSections)
let (action, invocation) = program.parseOrExit()
// A file-size limit is an error to report, not a reason to die.
signal(SIGXFSZ, SIG_IGN)

do {
    for line in try action(invocation) { Console.output.say(printable(line)) }
} catch {
    let failure = Failure(error)
    for line in failure.lines { Log.error(line) }
    exit(failure.status.rawValue)
}
