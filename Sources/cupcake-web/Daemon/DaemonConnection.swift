import CupcakeClient
import Posix
import Synchronization

/// The connection to `cupcaked`.
///
/// When the daemon cannot be reached, the reason is logged once. Visitors get a message that gives no details.
final class DaemonConnection: Sendable {
    let client: CupcakeClient
    let orderFeed: OrderFeed
    private let isReachable = Atomic(true)
    private let lastShop = Mutex<ShopInfo?>(nil)

    init(endpoint: String?) throws(ClientError) {
        client = try CupcakeClient(endpoint: endpoint, timeout: .seconds(5))
        orderFeed = OrderFeed(client: client)
    }

    /// Logs at once if the daemon is unreachable or does not treat the gateway as staff, before a visitor finds out.
    func logIfUnusable() async {
        guard let greeting = try? await perform({ try await $0.send(.hello) }), !greeting.isStaff else { return }
        Log.error("the daemon takes the gateway for a customer and will refuse it; use an ipc endpoint or a staff key")
    }

    /// Returns the shop's details. While the daemon cannot be reached, they are the last that it gave, if any.
    func shop(onBehalfOf customer: String) async -> ShopInfo? {
        let shop = try? await perform { try await $0.send(.shop.onBehalfOf(customer)) }
        return lastShop.withLock { lastShop in
            lastShop = shop ?? lastShop
            return lastShop
        }
    }

    /// Runs calls to the daemon, and turns any error into the response that a visitor should get.
    func perform<Value>(_ calls: (CupcakeClient) async throws -> Value) async throws(ErrorResponse) -> Value {
        do {
            let value = try await calls(client)
            let wasReachable = isReachable.exchange(true, ordering: .relaxed)
            if !wasReachable { Log.info("the daemon answers again") }
            return value
        } catch ClientError.refused(let refusal) {
            throw ErrorResponse(refusal)
        } catch {
            if error as? ClientError != .cancelled {
                let wasReachable = isReachable.exchange(false, ordering: .relaxed)
                if wasReachable { Log.warning("\(error)") }
            }
            throw ErrorResponse(
                .unavailable, "the shop does not answer; try again shortly, with the same Idempotency-Key")
        }
    }
}
