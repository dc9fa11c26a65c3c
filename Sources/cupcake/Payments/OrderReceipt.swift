import Arguments
import CupcakeClient

extension Command {
    static let orderReceipt = Command(
        "receipt", summary: "Print an order's receipt for the customer",
        details: "For a narrow printer, set COLUMNS to its width.", operands: [.order],
        examples: ["cupcake order receipt 1", "COLUMNS=42 cupcake order receipt 1 | lp"]
    ) { session in
        let shop = try await session.fetch(.shop)
        try await session.show(.order(session.given.operands[0])) { receipt(for: $0, from: shop) }
    }
}

func receipt(for order: Order, from shop: ShopInfo) -> [Line] {
    let title = "Order \(order.number)" + (order.status == .cancelled ? " (cancelled)" : "")
    let taxes = TaxTable(for: order, from: shop)?.lines ?? []
    let isChanged = !taxes.isEmpty && order.costCents != order.totalCents
    return sections([
        shop.letterhead,
        prose(
            "\(title), placed \(ShopClock(zone: shop.timeZone).minute(of: order.placedAt))", order.name,
            order.due),
        Bill(order, showsReferences: true).lines, clashLines(order.quote.clashesInWords),
        (isChanged ? [order.costLine] : []) + taxes,
        prose(order.balanceCents > 0 ? shop.paymentNote : nil),
    ])
}
