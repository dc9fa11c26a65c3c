import Posix
import Synchronization
import Testing

@testable import cupcake_web

@Test func oneVisitorsRequestsRunOneAtATimeAndLetAnothersIn() async throws {
    let (flooder, other) = (try #require(ClientAddress("192.0.2.1")), try #require(ClientAddress("192.0.2.2")))
    let turns = Turns()
    let served = Mutex<[ClientAddress]>([])
    let (gate, opener) = AsyncStream.makeStream(of: Void.self)
    await withDiscardingTaskGroup { group in
        for address in Array(repeating: flooder, count: 5) + [other] {
            let before = turns.waitingCount + served.withLock(\.count)
            group.addTask {
                await turns.take(for: address) {
                    served.withLock { $0.append(address) }
                    for await _ in gate {}
                }
            }
            while turns.waitingCount + served.withLock(\.count) == before { await Task.yield() }
        }
        #expect(served.withLock(\.count) == 1)
        opener.finish()
    }
    #expect(served.withLock { $0 } == [flooder, other, flooder, flooder, flooder, flooder])
}
