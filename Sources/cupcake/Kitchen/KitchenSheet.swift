import Arguments
import CupcakeClient

private let dueOption = Option.due(help: "The day to bake for (today)")

extension Command {
    static let kitchenSheet = Command(
        "sheet", summary: "Count what is still to be baked for a day",
        details: """
            It counts the cakes of accepted and preparing orders by item and extra, and lists their allergies. Today's
            sheet counts late orders too.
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
    return ["To bake for \(sheet.dueDate.inFull)\(late)", ""] + table(of: sheet) + allergies(of: sheet)
}

private func table(of sheet: BakeSheet) -> [Line] {
    typealias Count = (title: String, count: (BakeSheet.Line) -> Int)
    let extras: [Count] = Set(sheet.lines.flatMap(\.extras.keys)).sorted().map { name in
        (name, { $0.extras[name] ?? 0 })
    }
    let counts: [Count] = [("Cakes", \.cakes), ("Frosted", \.frosted), ("Sprinkled", \.sprinkled)] + extras
    let rows: [[Line]] = sheet.lines.map { line in
        [Line(line.flavor), "\(line.orders)"] + counts.map { "\($0.count(line))" }
    }
    // A mixed box counts as an order on each of its rows, so that column has no meaningful sum.
    let total: [Line] =
        [Line("Total", .strong), ""] + counts.map { Line("\(sheet.lines.map($0.count).reduce(0, +))", .strong) }
    let numbers = (["Orders"] + counts.map(\.title)).map { Table.Column($0, .number) }
    return Table.lines([.init("Flavor", .text)] + numbers, rows + [total])
}

private func allergies(of sheet: BakeSheet) -> [Line] {
    guard !sheet.allergies.isEmpty else { return [] }
    let rows = sheet.allergies.map { allergy in
        (label: "Order \(allergy.number)", text: allergy.allergies + "\n(\(allergy.items.joined(separator: ", ")))")
    }
    return ["", Line("Allergies", .bad)] + labelled(prose: rows)
}
