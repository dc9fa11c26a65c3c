import CupcakeClient
import Foundation
import JSON
import Posix
import ZeroMQ

/// A request socket that answers from a script, so that a test can choose every reply.
final class FakeDaemon: Sendable {
    /// Takes the requests so far, the newest last. Returns the members of the reply, or nil to leave it unanswered.
    typealias Script = @Sendable ([JSON]) -> String?

    private let path = FileManager.default.temporaryDirectory.path + "/cupcake-\(UUID()).sock"
    private let received = Locked<[JSON]>([])
    private let stop: EventFD

    /// The requests that have arrived, in order.
    var requests: [JSON] { received.withLock { $0 } }

    /// Returns once the socket is bound.
    init(_ script: @escaping Script) async throws {
        stop = try EventFD()
        try await withCheckedThrowingContinuation {
            [path, received, stop] (bound: CheckedContinuation<Void, any Error>) in
            Thread.detachNewThread {
                do {
                    let socket = try Socket(.router, in: Context())
                    try socket.bind(.ipc(path: path))
                    bound.resume()
                    while poll([socket], descriptors: [stop.descriptor], milliseconds: nil).isEmpty {
                        Self.answer(on: socket, with: script, recordingIn: received)
                    }
                } catch { bound.resume(throwing: error) }
            }
        }
    }

    deinit {
        stop.signal()
        try? FileManager.default.removeItem(atPath: path)
    }

    func client() throws -> CupcakeClient {
        // An empty profile is named, so that the client does not read the user's own.
        let profile = path + ".json"
        try Data("{}".utf8).write(to: URL(fileURLWithPath: profile))
        defer { try? FileManager.default.removeItem(atPath: profile) }
        // Other tests can keep every thread of the pool busy for minutes, so a call must have no deadline that matters.
        return try CupcakeClient(endpoint: "ipc://\(path)", profile: profile, timeout: .seconds(86400))
    }

    private static func answer(on socket: Socket, with script: Script, recordingIn received: Locked<[JSON]>) {
        while let frames = socket.receive(), let request = try? JSON(parsing: frames.last ?? []) {
            let requests = received.withLock { requests in
                requests.append(request)
                return requests
            }
            guard let members = script(requests), let id = request["requestId"]?.int else { continue }
            socket.send(frames.dropLast() + [Array(#"{"requestId":\#(id),\#(members)}"#.utf8)])
        }
    }
}
