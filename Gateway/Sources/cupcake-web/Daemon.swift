import CupcakeClient
import Synchronization

/// The connection to `cupcaked`. Why it cannot be reached goes to the log, once, and not to visitors.
final class Daemon: Sendable {
    let client: CupcakeClient
    private let isReachable = Atomic(true)

    init(endpoint: String?) throws(ClientError) { client = try CupcakeClient(endpoint: endpoint, timeout: .seconds(5)) }

    /// Logs at the start what would otherwise first show as a visitor's error.
    func greet() async {
        guard let greeting = try? await attempt({ try await $0.send(.hello) }), !greeting.isStaff else { return }
        log("the daemon takes the gateway for a customer and will refuse it; use an ipc endpoint or a staff key")
    }

    func attempt<Value>(_ work: (CupcakeClient) async throws -> Value) async throws(Failure) -> Value {
        do {
            let value = try await work(client)
            if !isReachable.exchange(true, ordering: .relaxed) { log("the daemon answers again") }
            return value
        } catch let failure as Failure {
            throw failure
        } catch ClientError.refused(let refusal) {
            throw Failure(refusal.code, refusal.message)
        } catch {
            if error as? ClientError != .cancelled, isReachable.exchange(false, ordering: .relaxed) { log("\(error)") }
            throw Failure(.unavailable, "the shop does not answer; try again shortly, with the same Idempotency-Key")
        }
    }
}
