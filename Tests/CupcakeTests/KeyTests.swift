import CupcakeCore
import Testing

@testable import CupcakeServer

struct KeyTests {
    @Test func aRetryInTheSameBatchIsADuplicate() throws {
        let rig = try Rig()
        for _ in 1...3 { rig.send(placing(key: "k")) }
        rig.settle()
        let replies = rig.takeReplies().map(\.json)
        #expect(replies.map { $0["duplicate"]?.bool } == [nil, true, true])
        #expect(Set(replies.map(\.order?.id)).count == 1)
    }

    @Test func aRetryOutlivesARestartAndANewMenu() throws {
        let disk = SimulatedDisk()
        let first = try Rig(disk).ask(placing(key: "k"))
        let later = try Rig(disk) { shop in
            shop.menu.flavors = [.init(name: "Lemon", surchargeCents: 0)]
            shop.rules.defaultCountry = "GB"
        }
        later.wait(seconds: 9 * 86400)
        let respelled = placing(key: "k").replacing("12", with: "\"12.0\"").replacing("zip", with: "Postal_Code")
        #expect(try later.ask(respelled).order == first.order && first.code == "ok")
    }

    @Test(arguments: [
        placing(key: "k", quantity: 13), placing(key: "k", name: "Other"), placing(key: "k", #","note":"n""#),
        placing(key: "k", #","frosting":true"#), placing(key: "k", #","dueDate":"2030-01-02""#),
    ])
    func anotherOrderUnderTheSameKeyIsAConflict(other: String) throws {
        let rig = try Rig()
        _ = try rig.ask(placing(key: "k"))
        #expect(try rig.ask(other).code == "conflict")
    }

    @Test func aRefusalLeavesTheKeyFree() throws {
        let rig = try Rig()
        #expect(try rig.ask(placing(key: "k", quantity: 99)).code == "invalid")
        #expect(
            try rig.ask(placing(key: "k").replacing("\"key\"", with: #""expectedTotalCents":1,"key""#)).code
                == "conflict")
        #expect(try rig.ask(placing(key: "k")).order?.number == 1)
    }

    @Test func eachCallerHasItsOwnKeys() throws {
        let rig = try Rig()
        let callers: [Caller] = [.local, .anonymous, .named("ipc", role: .staff), .named("till", role: .customer)]
        #expect(try callers.map { try rig.ask(placing(key: "k"), as: $0).order?.number } == [1, 2, 3, 4])
        #expect(
            try rig.ask(placing(key: "k").replacing("\"key\"", with: #""onBehalfOf":"till","key""#)).order?.number == 4)
    }

    @Test func theTableFindsEveryKeyAsItGrowsAndShrinks() {
        let shop = Shop(seed: 0x9E37_79B9_7F4A_7C15)
        let dice = Dice(seed: 1)
        let keys = (0..<20_000).map { _ in dice.token() }
        let undos = keys.enumerated().map { index, key in
            if index == 3000 { shop.open(at: Moment(secondsSince1970: 0, elapsedMilliseconds: 0)) }
            var order = Order()
            (order.number, order.quantity) = (index + 1, 3)
            let placement = Placement(
                order: order, key: key, day: order.dueDate, statedCountry: false, statedDueDate: false)
            return shop.apply(.placed(placement))
        }
        for undo in undos.suffix(5000).reversed() { shop.undo(undo) }
        #expect(keys.map(shop.number(forKey:)) == (1...20_000).map { $0 <= 15_000 ? $0 : nil })
    }
}
