import CupcakeCore
import CupcakeRecords
import JSON
import Testing

@testable import TestSupport

@Test func theSieveNeverStopsARecordThatASearchWouldFind() {
    let dice = Dice(seed: 1)
    let pieces = ["a", "B", "b", "e", "S", "s", "1", "-", "@", " ", " ", "é", "ß", "\"", "\n", "\u{A0}", "xyxyxyxyxy"]
    func text(of count: Int, from pieces: some Collection<String>) -> String {
        (0..<count).map { _ in dice.pick(Array(pieces)) }.joined()
    }
    var (found, stopped) = (0, 0)
    for _ in 0..<10_000 {
        var (order, filter) = (Order(), OrderFilter())
        order.customer[.name] = text(of: dice.below(30), from: dice.one(in: 3) ? pieces[...] : pieces.prefix(11))
        filter.search = text(of: 3, from: pieces.prefix(14))
        let record = JSONWriter.object { $0.member("name", order.name) }
        let passes = record.withUnsafeBufferPointer { SearchSieve(filter)?.passes($0) ?? true }
        let isFound = filter.storedOrderTest()(order)
        #expect(passes || !isFound, "\(filter.search ?? "") in \(order.name)")
        if isFound { found += 1 }
        if !passes { stopped += 1 }
    }
    #expect(found > 300 && stopped > 3000)
}
