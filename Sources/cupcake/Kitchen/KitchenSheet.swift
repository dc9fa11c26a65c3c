import Arguments
import CupcakeClient

private let dueOption = Option.due(help: "The day to bake for (today)")

extension Command {
    static let kitchenSheet = Command(
        "sheet", summary: "Count what is still to be baked for a day",
        details: """
            It counts the items of accepted and preparing orders, with their extras and the times that they are needed.
            It lists what to pipe, and the allergies. Today's sheet counts late orders too.
            """,
        options: [dueOption], examples: ["cupcake kitchen sheet", "cupcake kitchen sheet --due tomorrow"]
    ) { session in
        let sheet = try await session.client.bakeSheet(due: session.dueDay(dueOption))
        try session.show(json: sheet.json, or: text(of: sheet))
    }
}

private func text(of sheet: BakeSheet) -> [Line] {
    guard !sheet.lines.isEmpty else { return ["Nothing to bake for \(sheet.dueDate.inFull)."] }
    let late = sheet.lateOrders == 0 ? "" : ", with \(counted(sheet.lateOrders, "late order"))"
    return sections([
        ["To bake for \(sheet.dueDate.inFull)\(late)"], clashes(of: sheet), table(of: sheet), times(of: sheet),
        messages(of: sheet), allergies(of: sheet),
    ])
}

private func clashes(of sheet: BakeSheet) -> [Line] {
    clashLines(
        sheet.allergies.flatMap { order in
            order.clashes.inWords(items: order.items).map { "order \(order.number), \($0)" }
        })
}

private func table(of sheet: BakeSheet) -> [Line] {
    typealias Count = (title: String, count: (BakeSheet.Line) -> Int)
    let extras: [Count] = Set(sheet.lines.flatMap(\.extras.keys)).sorted().map { name in
        (name, { $0.extras[name] ?? 0 })
    }
    let counts: [Count] = [("Count", \.cakes), ("Frosted", \.frosted), ("Sprinkled", \.sprinkled)] + extras
    let rows: [[Line]] = sheet.lines.map { line in
        [Line(line.flavor), "\(line.orders)"] + counts.map { "\($0.count(line))" }
    }
    // A mixed box counts as an order on each of its rows, so that column has no meaningful sum.
    let total: [Line] =
        [Line("Total", .strong), ""] + counts.map { Line("\(sheet.lines.map($0.count).reduce(0, +))", .strong) }
    let numbers = (["Orders"] + counts.map(\.title)).map { Table.Column($0, .number) }
    return Table.lines([.init("Item", .text)] + numbers, rows + [total])
}

private func times(of sheet: BakeSheet) -> [Line] {
    let slots = Set(sheet.lines.flatMap(\.bySlot.keys)).sorted()
    guard !slots.isEmpty else { return [] }
    func row(_ label: String, _ count: (BakeSheet.Line) -> Int) -> (label: String, text: String) {
        (label, sheet.lines.filter { count($0) > 0 }.map { "\(count($0)) \($0.flavor)" }.joined(separator: ", "))
    }
    let others = row(sheet.lateOrders > 0 ? "Late, or any time" : "Any time") {
        $0.cakes - $0.bySlot.values.reduce(0, +)
    }
    return [Line("Needed by", .strong)]
        + labelled(prose: slots.map { slot in row("\(slot)") { $0.bySlot[slot] ?? 0 } } + [others])
}

private func messages(of sheet: BakeSheet) -> [Line] {
    guard !sheet.messages.isEmpty else { return [] }
    let rows = sheet.messages.sorted { $0.slot?.minutes ?? 0 < $1.slot?.minutes ?? 0 }.map { piped in
        (
            label: "Order \(piped.number)" + (piped.slot.map { ", \($0)" } ?? ""),
            text: "“\(piped.message)”\non \(piped.item)"
        )
    }
    return [Line("To pipe", .strong)] + labelled(prose: rows)
}

private func allergies(of sheet: BakeSheet) -> [Line] {
    guard !sheet.allergies.isEmpty else { return [] }
    let rows = sheet.allergies.map { allergy in
        (label: "Order \(allergy.number)", text: allergy.allergies + "\n(\(allergy.items.joined(separator: ", ")))")
    }
    return [Line("Allergies", .caution)] + labelled(prose: rows)
}
