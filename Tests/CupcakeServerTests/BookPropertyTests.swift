import CupcakeCore
import JSON
import Posix
import Testing

@testable import CupcakeServer
@testable import TestSupport

/// Random operations in random shops, with midnights, clocks that step back, new time zones and power cuts among them.
struct BookPropertyTests {
    /// `BOOK_SEEDS=2000` runs more.
    @Test func noEndedDayChangesTheBooksBalanceAndCreditingEverythingLeavesNothing() throws {
        var done: [String: Int] = [:]
        for seed in 1...(environment("BOOK_SEEDS").flatMap { Int($0) } ?? 30) {
            do {
                let shop = try RandomShop(seed: seed)
                try quietly {
                    for _ in 1...120 { try shop.step() }
                    try shop.creditEverything()
                }
                done.merge(shop.done, uniquingKeysWith: +)
            } catch { Issue.record("seed \(seed): \(error)") }
        }
        #expect(done.count == 7 && done.values.allSatisfy { $0 > 20 }, "every operation must often succeed: \(done)")
    }
}

private final class RandomShop {
    /// By `op`, how many requests succeeded.
    private(set) var done: [String: Int] = [:]
    private let dice: Dice
    private let disk: SimulatedDisk
    private var rig: Rig
    private var ended = EndedDays()
    /// The whole replies for periods that had ended, by their requests.
    private var filed: [String: String] = [:]

    init(seed: Int) throws {
        dice = Dice(seed: seed)
        disk = SimulatedDisk(dice: dice)
        rig = try Rig(disk, settings: Self.settings(dice), dice: dice)
        try rig.order(placing(items: #"{"type":0,"quantity":1}"#))
    }

    /// Two classes share a tax, and prices can be so small that rounding is most of them.
    private static func settings(_ dice: Dice) -> String {
        func cents() -> Int { 1 + dice.below(dice.pick([4, 999])) }
        let rate = dice.pick(["5", "20", "100", "6.25"])
        return """
            "menu":{"cakeCents":\(cents()),"minQuantity":1,"maxQuantity":99,"quantityDiscounts":[{"from":6,"percent":12.5}],
              "flavors":[{"name":"A"},{"name":"B","cakeCents":\(cents()),"surchargeCents":\(cents()),"taxClass":"two"},
                {"name":"C","cakeCents":\(cents()),"taxClass":"none"},{"name":"D","taxClass":"zero"}]},
            "tax":{"included":\(dice.one(in: 2)),"default":"one","classes":{"one":[{"name":"GST","percent":\(rate)}],"none":[],
              "two":[{"name":"QST","percent":9.975},{"name":"GST","percent":\(rate)}],"zero":[{"name":"GST","percent":0}]}},
            "shop":{"handovers":["pickup","delivery"],"deliveryFeeCents":\(cents())\(dice.pick(["", #","deliveryTaxClass":"two""#]))}
            """
    }

    func step() throws {
        switch dice.below(24) {
        case 0, 1: rig.wait(seconds: 0, step: dice.pick([50_000, 86400, 200_000, -100_000]))
        case 2: try restart()
        case 3: try observeEndedDays()
        case 4 where dice.one(in: 2): try rig.auditBooks()
        case 5 where dice.one(in: 2): try failOneWrite()
        default:
            let request = try anyRequest()
            let reply = try rig.ask(request)
            try demand(["ok", "invalid", "conflict"].contains(reply.code), "\(request) got \(reply.text)")
            guard let order = reply.order else { return }
            done[String(request.split(separator: "\"")[3]), default: 0] += 1
            try demand(order.rates.map(\.grossCents).sum == order.costCents, "\(reply.text) does not add up")
            try demand((0...order.totalCents).contains(order.costCents), "\(reply.text) costs more than its total")
        }
    }

    /// Credits what is delivered, and cancels the rest.
    func creditEverything() throws {
        for order in try rig.allOrders() where order.costCents > 0 {
            guard order.status != .cancelled else {
                try rig.order(updating(order.number, to: .cancelled, options: #","keepCents":0"#))
                continue
            }
            try rig.order(updating(order.number, to: .delivered, options: override))
            let items = order.creditableQuantities.enumerated().filter { $1 > 0 }.map {
                #"{"index":\#($0),"quantity":\#($1)}"#
            }
            let lines = #""items":[\#(items.joined(separator: ","))],"delivery":\#(order.isDeliveryCreditable)"#
            let credit = dice.pick([lines, #""cents":\#(order.costCents)"#]) + #","refundMethod":"cash""#
            let credited = try rig.order(crediting(credit, on: order.number))
            try demand(credited.costCents == 0 && credited.paidCents == 0, "\(credit) left \(credited)")
        }
        try restart()
        for basis in BookBasis.allCases {
            let report = try rig.books(#","by":"\#(basis)""#)
            let amounts = report.flavors.map(\.revenueCents) + report.totals.map(\.deliveryCents)
            try demand(
                report.taxes == [] && report.totals.allSatisfy { $0.rates == [] } && amounts.allSatisfy { $0 == 0 },
                "\(report) is left")
        }
        try rig.auditBooks()
        try observeEndedDays()
    }

    private func restart() throws {
        let now = Moment(
            secondsSince1970: rig.engine.now.timestamp.secondsSince1970, secondsEastOfUTC: (dice.below(25) - 12) * 3600,
            elapsedMilliseconds: 0)
        disk.cutPower()
        disk.heal()
        rig = try Rig(disk, settings: Self.settings(dice), dice: dice, now: now) { $0.checkpointSpacing = 20 }
    }

    /// A change that could not be stored must leave no trace in the books.
    private func failOneWrite() throws {
        let request = try anyRequest()
        let before = try BookBasis.allCases.map { try rig.books(#","by":"\#($0)""#) }
        disk.plan = (disk.calls + 1, .failForGood)
        _ = try rig.ask(request)
        let after = try BookBasis.allCases.map { try rig.books(#","by":"\#($0)""#) }
        try demand(after == before, "\(request) failed, and changed the books")
        disk.plan = nil
        try restart()
    }

    private func observeEndedDays() throws {
        for (request, reply) in filed { try demand(try rig.ask(request).text == reply, "\(request) has changed") }
        let today = rig.engine.now.today
        for basis in [BookBasis.placed, .paid] {
            try ended.observe(try rig.books(#","by":"\#(basis)""#), by: basis, today: today)
            let op = dice.pick(["report.get", "report.entries"])
            let request = #"{"op":"\#(op)","by":"\#(basis)","until":"\#(today + -1)"}"#
            filed[request] = try rig.ask(request).text
        }
    }

    private func anyRequest() throws -> String {
        let order = try rig.order(#"{"op":"order.get","order":\#(1 + dice.below(rig.engine.shop.orders.lastNumber))}"#)
        let number = order.number
        func some(of cents: Int) -> Int { dice.pick([cents, 1 + dice.below(max(1, cents))]) }
        let refund = dice.pick(["", #","refundMethod":"card""#])
        switch dice.below(13) {
        case 0: return placing(items: items, dice.pick(["", "," + discount, "," + delivery]))
        case 1, 2: return amending(order, dice.pick([#""items":[\#(items)]"#, discount, delivery]))
        case 3, 4: return paying(some(of: max(1, order.balanceCents)), on: number)
        case 5: return paying(-some(of: max(1, order.paidCents)), on: number)
        case 6:
            return voiding(
                dice.below(order.payments.count + 1), on: number, options: dice.pick(["", #","method":"card""#]))
        case 7:
            return updating(
                number, to: .cancelled, options: dice.pick(["", #","keepCents":\#(some(of: order.totalCents))"#]))
        case 8, 9: return updating(number, to: dice.pick([.accepted, .delivered]), options: override)
        case 10 where order.credits.count < 10:
            return crediting(#""cents":\#(some(of: order.costCents / 2))"# + refund, on: number)
        case 11 where order.credits.count < 10:
            let item = #"{"index":\#(dice.below(order.items.count)),"quantity":\#(1 + dice.below(3))}"#
            return crediting(#""items":[\#(item)],"delivery":\#(dice.one(in: 3))"# + refund, on: number)
        default: return placing(items: items)
        }
    }

    private var items: String {
        (0...dice.below(4)).map { _ in
            dice.one(in: 5)
                ? #"{"name":"Tier","quantity":2,"unitCents":\#(dice.below(500))}"#
                : #"{"type":\#(dice.below(4)),"quantity":\#(1 + dice.below(7))}"#
        }.joined(separator: ",")
    }

    private var discount: String {
        #""discount":"# + dice.pick([#"{"percent":\#(dice.below(101))}"#, #"{"cents":\#(dice.below(300))}"#])
    }

    private var delivery: String { Bakery.address.dropFirst() + #","zip":"01101""# }
}
