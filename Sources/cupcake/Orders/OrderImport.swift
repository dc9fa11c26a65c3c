import Arguments
import CupcakeClient
import JSON
import Parsing
import Spreadsheet

private let dryRunOption = Option("dry-run", help: "Check every row, and place nothing")
private let batchOption = Option(
    "batch", value: "NAME", help: "Place the rows as new orders, once under this name, even if they were placed before")
private let newOption = Option(
    "new", value: "LINES", help: "Place these lines although they repeat or resemble an order: 3,7 or all",
    repeatable: true)
private let dateOrderOption = Option(
    "date-order", value: "ORDER", help: "How to read a date such as 03/04/2030: dmy, mdy or ymd",
    completion: .words(DateOrder.names))
private let columnOption = Option(
    "column", value: "HEADING=FIELD", help: "Read a column as this field; - leaves it out, and group joins rows",
    repeatable: true)
private let sheetOption = Option("sheet", value: "NAME", help: "Which of a workbook's sheets to read")

extension Command {
    static let orderImport = Command(
        "import", summary: "Place the orders in an .xlsx, CSV, TSV, JSON or JSON Lines file",
        details: """
            A table needs a header with name, and with flavor or product and quantity, items, or a column for each
            flavor or product. Deliveries need street, city and zip. It may also have frosting, sprinkles, extras,
            choices or a column for each option, message, country, note, staffNote, dueDate, handover, slot, phone,
            email, allergies, discount, status and key.

            Any other column stops the import until --column says what it is. --column '*=-' leaves them all out.
            Several columns for one text field are joined, in the order given. With HEADING=group, rows that have the
            same value in that column are the items of one order.

            On a terminal it shows how it read the columns and the first order, and asks before placing. A bad row is
            reported and does not stop the others. Importing a file again places only its new rows.
            """,
        operands: [Operand("FILE", help: "The file, or - for standard input", completion: .file)],
        options: [
            dryRunOption, columnOption, newOption, batchOption, dateOrderOption, sheetOption, .encoding, Prompt.yes,
        ],
        examples: [
            "cupcake order import orders.xlsx", "cupcake order import orders.csv --dry-run --date-order dmy",
            "cupcake order import orders.csv --encoding windows-1250",
            "cupcake order import standing-orders.csv --batch week-12",
            "cupcake order import orders.csv --column 'First=name' --column 'Last=name'",
        ]
    ) { session in
        let isDryRun = session.given.has(dryRunOption)
        var options = try ImportOptions(session.given)
        let menu = try await session.fetch(.menu)
        do { options.rules = try ColumnRule.rules(from: session.given.values(columnOption), menu: menu) } catch {
            throw UsageError("\(error)")
        }
        let plan = try await ImportPlan(options, menu: menu, client: session.client)
        if let prompt = Prompt(session.given), try await preview(plan, in: session), !isDryRun {
            let question = "Place \(counted(plan.newOrders.count, "order")) from \(counted(plan.rowCount, "row"))?"
            guard try prompt.confirm(Line(question)) else { throw CommandError(.refused, "nothing was placed") }
        }
        let tally = try await carryOut(plan, isDryRun: isDryRun, in: session)
        try session.show(
            json: tally.json(isDryRun: isDryRun, isIncomplete: plan.isIncomplete),
            or: tally.summary(isDryRun: isDryRun, batch: options.batch))
        guard tally.refused == 0 else {
            let advice = "mend the file and import it again; the rows that were placed will not be doubled"
            let unread = plan.isIncomplete ? ", and part of the file could not be read" : ""
            throw CommandError(
                .refused, "\(counted(tally.refused, "row")) of \(tally.rows) refused\(unread); \(advice)")
        }
    }
}

/// Shows how the columns and the first new order were read. Returns false, and shows nothing, if no order is new.
private func preview(_ plan: ImportPlan, in session: Session) async throws -> Bool {
    guard let first = plan.newOrders.first else { return false }
    let columns = Table.lines(
        [.init("Column", .text), .init("Read as", .text)], plan.columns.map { [Line($0.heading), Line($0.meaning)] })
    let reply = try await session.client.reply(to: .quote(first.order, options: first.options))
    let refused = [Line("  It will be refused: \(reply.refusal?.message ?? "")", .bad), ""]
    let details = (try? reply.value)?.details(for: first.customer) ?? refused + labelled(prose: first.customer.rows())
    let heading = Line("The first new order, on \(first.place):", .strong)
    Screen.error.say([columns, [heading] + details].flatMap { $0 + [""] })
    return true
}

private func carryOut(_ plan: ImportPlan, isDryRun: Bool, in session: Session) async throws -> Importer.Tally {
    let progress = ProgressBar()
    defer { progress.erase() }
    var importer = Importer(plan, client: try session.client, isDryRun: isDryRun) { message in
        progress.erase()
        Screen.error.say(["\("cupcake:", .caution) \(message)"])
    }
    do {
        while try await importer.advance() {
            progress.show(Double(importer.tally.rows) / Double(plan.rowCount), counted(importer.tally.rows, "row"))
        }
    } catch {
        var failure = CommandError(error)
        failure.details = [
            "Stopped after \(counted(importer.tally.rows, "row")). Run it again; nothing will be doubled."
        ]
        throw failure
    }
    return importer.tally
}

extension ImportOptions {
    /// Reads every option but `--column`, which needs the menu.
    init(_ given: Invocation) throws(UsageError) {
        self.init(path: given.operands[0])
        encoding = try given.encoding()
        sheetName = given.value(sheetOption)
        dateOrder = try given.choice(dateOrderOption)
        batch = try given.value(batchOption, expected: "a name") { $0.isEmpty ? nil : $0 }
        let words = given.values(newOption).flatMap { $0.split(separator: ",", omittingEmptySubsequences: false) }
        guard words.allSatisfy({ $0 == "all" || Int($0.trimmed) != nil }) else {
            throw UsageError("--new must be the numbers of lines, such as 3,7, or all")
        }
        let (lines, isEveryLine) = (Set(words.compactMap { Int($0.trimmed) }), words.contains("all"))
        isNew = { isEveryLine || lines.contains($0) }
    }
}

extension Importer.Tally {
    fileprivate func summary(isDryRun: Bool, batch: String?) -> [Line] {
        func were(_ count: Int, _ noun: String) -> String { counted(count, "\(noun) was", plural: "\(noun)s were") }
        var lines: [Line] = [
            isDryRun
                ? "\(counted(placed, "row")) passed the check. This was a dry run, so nothing was placed."
                : "Placed \(counted(placed, "order"))."
        ]
        if alreadyPlaced > 0 {
            let option = batch == nil ? "add --batch NAME" : "give --batch another name"
            lines.append("\(were(alreadyPlaced, "row")) already placed. To place such rows anew, \(option).")
        }
        if closed > 0 { lines.append("\(were(closed, "row")) left out as delivered or cancelled.") }
        if paid > 0 {
            lines.append(
                "Recorded what was paid for \(counted(paid, "order")), with the method \(Importer.paymentMethod).")
        }
        return lines
    }

    fileprivate func json(isDryRun: Bool, isIncomplete: Bool) -> String {
        JSONWriter.text {
            $0.member("ok", refused == 0)
            $0.member("rows", rows)
            $0.member(isDryRun ? "passed" : "placed", placed)
            $0.member("alreadyPlaced", alreadyPlaced)
            $0.member("closed", closed)
            $0.member("refused", refused)
            $0.member("incomplete", isIncomplete ? true : nil)
        }
    }
}
