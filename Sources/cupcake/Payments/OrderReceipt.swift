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
    func prose(_ texts: String?...) -> [Line] {
        texts.compactMap(\.self).filter { !$0.isEmpty }.flatMap { Line.paragraphs($0, width: Screen.output.proseWidth) }
    }
    let title = "Order \(order.number)" + (order.status == .cancelled ? " (cancelled)" : "")
    let sections = [
        prose(shop.name, shop.address, shop.phone, shop.email),
        prose(
            "\(title), placed \(ShopClock(zone: shop.timeZone).minute(of: order.placedAt))", order.name,
            order.handoverInWords),
        Bill(order, showsReferences: true).lines,
        prose(order.balanceCents > 0 ? shop.paymentNote : nil),
    ]
    return Array(sections.filter { !$0.isEmpty }.joined(separator: [""]))
}
