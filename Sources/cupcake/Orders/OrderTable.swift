import CupcakeClient

/// A table of orders that is printed a page at a time.
struct OrderTable {
    private typealias Column = (heading: Table.Column, cell: (Order) -> Line)

    private let cells: [(Order) -> Line]
    private var table: Table

    /// The first page decides whether handovers and balances get a column, since many shops use neither.
    init(suiting orders: [Order], showsBalances: Bool) {
        var columns: [Column] = [
            (.init("Order", .number), { "\($0.number)" }),
            (.init("Status"), { $0.isAwaitingPayment ? Line("awaiting payment", .faint) : $0.status.label }),
            (.init("Due", optional: true), { Line("\($0.dueDate)" + ($0.slot.map { " \($0)" } ?? "")) }),
        ]
        if orders.contains(where: { $0.handover == .pickup }) {
            columns.append((.init("For", optional: true), { Line($0.handover.rawValue) }))
        }
        columns.append((.init("Items", .text), Self.items))
        columns.append((.init("Total", .number, optional: true), { Line(money($0.totalCents, $0.currency)) }))
        if showsBalances || orders.contains(where: { !$0.payments.isEmpty }) {
            columns.append(
                (.init("Owed", .number, optional: !showsBalances), { Line(money($0.balanceCents, $0.currency)) }))
        }
        columns.append((.init("Name", .text), Self.name))
        cells = columns.map(\.cell)
        table = Table(columns.map(\.heading))
    }

    mutating func lines(_ orders: [Order]) -> [Line] {
        table.lines(orders.map { [cells] order in cells.map { $0(order) } })
    }

    private static func name(on order: Order) -> Line {
        order.name.isEmpty ? Line(order.isWalkIn ? "(walk-in)" : "(erased)", .faint) : Line(order.name)
    }

    private static func items(of order: Order) -> Line {
        let items = order.items.map { (["\($0.quantity) \($0.title)"] + $0.toppings).joined(separator: ", ") }
        return "\(order.clashes.isEmpty ? "" : "CLASH ", .bad)\(items.joined(separator: "; "))"
    }
}
