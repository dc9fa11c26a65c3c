import Journal

/// Why the daemon, or one of its commands, cannot go on.
package struct Failure: Error {
    /// systemd restarts the daemon after `other`. It does not after the rest, which a person must put right.
    package enum Status: Int32, Sendable {
        case other = 1
        case badJournal = 65
        case badSettings = 78
    }

    package let status: Status
    package let lines: [String]

    init(_ status: Status, _ line: String) { self.init(status, lines: [line]) }

    init(_ status: Status, lines: [String]) {
        self.status = status
        self.lines = lines
    }

    package init(_ error: any Error) {
        switch error {
        case let failure as Failure: self = failure
        case JournalError.damaged, JournalError.newerFormat, JournalError.strayFile: self.init(.badJournal, "\(error)")
        default: self.init(.other, "\(error)")
        }
    }
}
