import CupcakeCore
import Testing

@testable import TestSupport

@Test func theKeyTableFindsEveryKeyAsItGrowsAndShrinks() {
    let shop = Shop()
    let dice = Dice(seed: 1)
    let keys = (0..<20_000).map { _ in dice.token() }
    let effects = keys.enumerated().map { index, key in
        if index == 3000 {
            shop.finishReplay(at: Moment(secondsSince1970: 0, elapsedMilliseconds: 0), seed: 0x9E37_79B9_7F4A_7C15)
        }
        var terms = OrderTerms()
        terms.items = [AgreedItem()]
        let order = OrderRevision(
            number: index + 1, id: "", placedAt: Timestamp(secondsSince1970: 0), revision: 1, terms: terms,
            isErased: false)
        let placement = Placement(order: order, key: key, day: terms.dueDate, stated: Placement.Stated())
        return shop.apply(.order(.placed(placement)))
    }
    for effect in effects.suffix(5000).reversed() { shop.undo(effect) }
    let numbers = keys.map { shop.orders.number(forKey: $0) }
    #expect(numbers == (1...20_000).map { $0 <= 15_000 ? $0 : nil })
}
