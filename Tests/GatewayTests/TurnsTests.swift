import Posix
import Synchronization
import Testing

@testable import cupcake_web

private final class Served: Sendable {
    let addresses = Mutex<[ClientAddress]>([])
}

@Test func oneVisitorsRequestsRunOneAtATimeAndLetAnothersIn() async throws {
    let (flooder, other) = (try #require(ClientAddress("192.0.2.1")), try #require(ClientAddress("192.0.2.2")))
    let turns = Turns()
    let served = Served()
    let (gate, opener) = AsyncStream.makeStream(of: Void.self)
    await withDiscardingTaskGroup { group in
        for address in Array(repeating: flooder, count: 5) + [other] {
            let before = turns.waitingCount + served.addresses.withLock(\.count)
            group.addTask {
                await turns.take(for: address) {
                    served.addresses.withLock { $0.append(address) }
                    for await _ in gate {}
                }
            }
            while turns.waitingCount + served.addresses.withLock(\.count) == before { await Task.yield() }
        }
        #expect(served.addresses.withLock(\.count) == 1)
        opener.finish()
    }
    #expect(served.addresses.withLock { $0 } == [flooder, other, flooder, flooder, flooder, flooder])
}
