import Posix
import Synchronization

/// Runs costly requests one at a time, and gives each client address its turn. Other requests then wait for one of them
/// at most, however many one visitor sends.
final class Turns: Sendable {
    /// Who is waiting in each line that is in use. Nil is the common line, which an address joins from the front of its own.
    private let lines = Mutex<[ClientAddress?: [CheckedContinuation<Void, Never>]]>([:])

    var waitingCount: Int { lines.withLock { $0.values.reduce(0) { $0 + $1.count } } }

    func take<Value>(for address: ClientAddress, _ work: () async throws -> Value) async rethrows -> Value {
        await reachFront(of: address)
        defer { leave(address) }
        await reachFront(of: nil)
        defer { leave(nil) }
        return try await work()
    }

    private func reachFront(of line: ClientAddress?) async {
        await withCheckedContinuation { waiter in
            lines.withLock { lines in
                guard lines[line] == nil else { return lines[line, default: []].append(waiter) }
                lines[line] = []
                waiter.resume()
            }
        }
    }

    private func leave(_ line: ClientAddress?) {
        lines.withLock { lines in
            if lines[line]?.isEmpty == false { lines[line]?.removeFirst().resume() } else { lines[line] = nil }
        }
    }
}
