import Posix
import Synchronization

/// Limits the number of open event streams, so that they cannot use up the server's connections.
final class StreamLimit: Sendable {
    private static let maxStreams = 500
    private static let maxStreamsPerAddress = 50
    /// How many of `maxStreams` visitors cannot use, so that the kitchen board can always connect.
    private static let reservedForStaff = 50

    private let counts = Mutex<[ClientAddress: Int]>([:])

    /// Counts one more stream, or throws if there is no room for it. Call `release` when the stream has ended.
    func acquire(for address: ClientAddress, isStaff: Bool) throws(ErrorResponse) {
        try counts.withLock { counts throws(ErrorResponse) in
            guard isStaff || counts[address, default: 0] < Self.maxStreamsPerAddress else {
                throw .tooMany("open event streams", retryAfter: 5)
            }
            let limit = isStaff ? Self.maxStreams : Self.maxStreams - Self.reservedForStaff
            guard counts.values.reduce(0, +) < limit else {
                throw ErrorResponse(.busy, "the gateway has no room for another event stream; try again shortly")
            }
            counts[address, default: 0] += 1
        }
    }

    func release(for address: ClientAddress) {
        counts.withLock { counts in
            let remaining = counts[address, default: 0] - 1
            counts[address] = remaining > 0 ? remaining : nil
        }
    }
}
