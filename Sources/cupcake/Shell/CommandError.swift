import CupcakeClient
import CupcakeProtocol
import JSON
import Parsing
import Posix

/// Why a command did not succeed, and so how the program exits.
struct CommandError: Error {
    enum Status: Int32 {
        case refused = 1
        case usage = 2
        case unknownOutcome = 3

        static let meanings = [
            ("0", "Success."), ("1", "The daemon refused, or something else failed."), ("2", "Wrong usage."),
            ("3", "The daemon was not reached, or the outcome is unknown."),
        ]
    }

    let status: Status
    var message: String
    /// Lines to show under the message.
    var details: [String] = []
    private(set) var refusal: Refusal?
    private var json: String?
    private var isClosedPipe = false

    init(_ status: Status, _ message: String) {
        self.status = status
        self.message = message
    }

    /// `json` is the daemon's reply. Pass nil for this program's own refusal, which is then written in the same shape.
    init(_ refusal: Refusal, json: String? = nil) {
        self.init(refusal.code == .unavailable ? .unknownOutcome : .refused, refusal.message)
        self.refusal = refusal
        self.json =
            json
            ?? JSONWriter.text {
                $0.member("ok", false)
                $0.object("error", refusal.writeMembers)
            }
    }

    init(_ error: any Error) {
        switch error {
        case let failure as CommandError: self = failure
        case let refusal as Refusal: self.init(refusal, json: nil)
        case let error as InputError:
            self.init(.refused, error.description)
            details = error.details
        case ClientError.refused(let refusal): self.init(refusal, json: nil)
        case ClientError.misconfigured(let message): self.init(.usage, message)
        case ClientError.cancelled: self.init(.unknownOutcome, "interrupted")
        case is ClientError: self.init(.unknownOutcome, "\(error)")
        default:
            self.init(.refused, "\(error)")
            isClosedPipe = (error as? SystemError)?.isBrokenPipe == true
        }
    }

    func exit(printingJSON: Bool) -> Never {
        // A reader that has left, such as `head`, wants no more output and no message.
        if isClosedPipe { raiseBrokenPipe() }
        if printingJSON, let json { try? Screen.output.write(json: json + "\n") }
        Screen.error.say(["\("cupcake:", .bad) \(message)"] + details.map { "  \($0)" })
        exitProcess(status.rawValue)
    }
}
