import Arguments
import CupcakeClient
import CupcakeProtocol
import Posix
import Spreadsheet

private let formatOption = Option(
    "format", value: "FORMAT", help: "csv (the default), json or jsonl", completion: .words(Exporter.Format.names))

extension Command {
    static let orderExport = Command(
        "export", summary: "Write orders to standard output, for a spreadsheet or another program",
        details: """
            In CSV, text that a spreadsheet would take for a formula gets an apostrophe before it, which an import
            removes again.
            """,
        options: [formatOption] + OrderFilter.options,
        examples: [
            "cupcake order export --status open > open.csv", "cupcake order export --format jsonl --since 2030-01-01",
        ]
    ) { session in
        let format: Exporter.Format = try session.given.choice(formatOption) ?? (session.wantsJSON ? .json : .csv)
        guard format != .csv || !session.wantsJSON else {
            throw UsageError("--json and --format csv cannot be used together")
        }
        let filter = try await OrderFilter(session)
        var exporter = Exporter(format: format)
        var after: Int?
        repeat {
            let page = try await session.fetch(.orders(filter, after: after, limit: Request.largestPage))
            try write((after == nil ? exporter.opening : []) + exporter.bytes(of: page.orders), as: format)
            after = page.next
        } while after != nil
        try write(exporter.closing, as: format)
        if exporter.count == 0 { Screen.error.say(["No orders found."]) }
    }
}

/// A file gets the customers' text as it is, and a terminal gets it printable.
private func write(_ bytes: [UInt8], as format: Exporter.Format) throws(SystemError) {
    guard Screen.output.isTerminal else { return try Console.output.write(bytes) }
    let text = String(decoding: bytes, as: UTF8.self)
    guard format == .csv else { return try Screen.output.write(json: text) }
    try Screen.output.write(text.split(whereSeparator: \.isNewline).map { Line(String($0)) })
}
