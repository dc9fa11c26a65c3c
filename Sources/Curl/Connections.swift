import Dispatch

/// The connections to one server, which stay open between transfers. A transfer that finds none idle opens another.
package actor Connections {
    private let server: Server
    private var idle: [Libcurl] = []

    package init(to server: Server) { self.server = server }

    package func perform(_ transfer: Transfer) async -> Outcome {
        let handle = idle.popLast() ?? Libcurl()
        defer { idle.append(handle) }
        return await withCheckedContinuation { [server] continuation in
            // A transfer blocks its thread, so it must not run on the threads that Swift's tasks share.
            DispatchQueue(label: "curl").async {
                continuation.resume(returning: handle.perform(transfer, with: server))
            }
        }
    }
}
