import CupcakeClient
import CupcakeProtocol
import JSON
import Testing
import Wording

@testable import Arguments
@testable import cupcake

private func order(_ members: String = "") throws -> Order {
    let text = """
        {"number": 7, "id": "7-d163b8923a5c916169b17520", "status": "accepted", "placedAt": "2030-02-01T03:15:00Z",
         "type": 0, "flavor": "Vanilla", "quantity": 6, "dueDate": "2030-02-02", "currency": "GBP", "totalCents": 2350,
         "price": {"cakes": 2350, "flavor": 0, "frosting": 0, "sprinkles": 0}, "name": "Test Customer",
         "specialRequestEnabled": true, "extraFrosting": true, "addSprinkles": false, "revision": 1,
         "items": [{"flavor": "Vanilla", "quantity": 6, "extraFrosting": true, "addSprinkles": false, "extras": [],
                    "unitCents": 350, "totalCents": 2150, "discountCents": 100}],
         "totals": {"itemsCents": 2150, "discountCents": 100, "deliveryCents": 300, "taxIncluded": true,
                    "taxCents": 392, "totalCents": 2350, "taxes": [{"name": "VAT", "percent": 20, "taxCents": 392}]},
         "handover": "delivery", "slot": "10:00", "paidCents": 1000, "balanceCents": 1350,
         "payments": [{"cents": 1000, "method": "card", "reference": "till 2", "day": "2030-01-31"}]\(members)}
        """
    return try #require(Order(json: JSON(parsing: Array(text.utf8))))
}

private func text(_ lines: [Line]) -> [String] {
    lines.map { $0.rendered(inColor: false).split(separator: " ").joined(separator: " ") }
}

@Suite struct OutputTests {
    @Test func aBillAddsUpAndKeepsReferencesToStaff() throws {
        let rows = Bill(try order()).rows
        #expect(
            rows.map { "\($0.label): \($0.amount)" } == [
                "6 Vanilla with frosting at £3.50: £21.00", "Vanilla surcharge: £0.50", "Discount: -£1.00",
                "Delivery: £3.00", "Total: £23.50", "Includes VAT 20%: £3.92",
                "Deposit paid 2030-01-31 (card): -£10.00",
                "To pay: £13.50",
            ])
        #expect(rows.filter { $0.kind == .charge }.map(\.cents).reduce(0, +) == 2350)
        #expect(Bill(try order(), showsReferences: true).rows.contains { $0.label.hasSuffix("(card, till 2)") })
    }

    @Test(arguments: [
        (OrderStatus.accepted, [(1000, -2), (1350, 0)], ["Deposit", "Paid"]),
        (.delivered, [(1000, -2), (1350, 0)], ["Deposit", "Paid"]), (.accepted, [(2350, -2)], ["Paid"]),
        (.accepted, [(1000, -2), (1350, -2)], ["Paid", "Paid"]), (.delivered, [(1000, 0)], ["Paid"]),
        (.accepted, [(2350, -2), (-500, -2)], ["Paid", "Refunded"]),
    ])
    func onlyAPartThatIsPaidAheadIsADeposit(status: OrderStatus, payments: [(Int, Int)], verbs: [String]) throws {
        var order = try order()
        order.status = status
        order.payments = payments.map { Payment(cents: $0, method: "cash", reference: nil, day: order.dueDate + $1) }
        let rows = Bill(order).rows.filter { $0.label.hasSuffix("(cash)") }
        #expect(rows.map { String($0.label.prefix { $0 != " " }) } == verbs)
    }

    @Test func aReceiptIsInTheShopsTime() throws {
        var shop = ShopInfo()
        shop.timeZone = "America/Los_Angeles"
        let lines = text(receipt(for: try order(), from: shop))
        #expect(lines.contains("Order 7, placed 2030-01-31 19:15"))
        #expect(lines.contains("Delivery on Saturday 2 February 2030 from 10:00"))
    }

    @Test(arguments: [
        ("Europe/London", "2030-07-01 00:30"), ("Asia/Kathmandu", "2030-07-01 05:15"), ("UTC", "2030-06-30 23:30"),
        ("Nowhere", "2030-06-30 23:30 UTC"), (nil, "2030-06-30 23:30 UTC"),
    ])
    func aMomentIsShownInTheShopsZoneOrSaysThatItIsNot(zone: String?, shown: String) throws {
        #expect(ShopClock(zone: zone).minute(of: try #require(Timestamp("2030-06-30T23:30:00Z"))) == shown)
    }

    @Test func aCustomersTextCannotControlTheTerminal() throws {
        let lines = text(try order(#", "note": "a\u001b[2Jb""#).details(on: ShopClock(zone: "UTC")))
        #expect(lines.contains(#"Note a\u{1B}[2Jb"#))
    }
}

@Suite struct CommandErrorTests {
    @Test(arguments: [
        (ClientError.unreachable("x"), 3), (.outcomeUnknown("x"), 3), (.cancelled, 3), (.misconfigured("x"), 2),
        (.refused(Refusal(.invalid, "x")), 1), (.refused(Refusal(.unavailable, "x")), 3),
    ])
    func theExitStatusSaysWhetherAnythingMayHaveBeenDone(error: ClientError, status: Int) {
        #expect(Int(CommandError(error).status.rawValue) == status)
    }

    @Test(arguments: [
        ("items[1].quantity", "the number in second"), ("items[0].flavor", "first"), ("dueDate", "--due"),
        ("streetAddress", "--street"), ("key", "key"),
    ])
    func aFaultIsNamedAsTheCommandLineNamesIt(field: String, label: String) {
        #expect(OrderOptions.label(of: FieldFault(field, .required, ""), items: ["first", "second"]) == label)
    }
}

@Suite struct CommandTests {
    @Test func everyCommandThatIsListedAsOnlyReadingExists() {
        func paths(of command: Command) -> [String] {
            [command.name] + command.subcommands.flatMap(paths).map { "\(command.name) \($0)" }
        }
        #expect(Set(Command.readingPaths).subtracting(paths(of: .root)).isEmpty)
    }

    @Test(arguments: [
        ([OrderStatus.preparing, .ready], [OrderStatus.accepted, .preparing, .ready]),
        ([.preparing, .ready, .preparing], [.accepted, .preparing]), ([.cancelled, .accepted], [.accepted]),
    ])
    func anUndoneStatusNoLongerStands(history: [OrderStatus], standing: [OrderStatus]) {
        #expect(standingStatuses(after: history) == standing)
    }
}
