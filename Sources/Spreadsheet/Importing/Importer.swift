import CupcakeClient
import CupcakeCore
import CupcakeProtocol

/// Places a file's orders, some hundreds at a time, in the order of its rows.
package struct Importer {
    package struct Tally {
        /// In a dry run, the rows that could be placed.
        package fileprivate(set) var placed = 0
        package fileprivate(set) var alreadyPlaced = 0
        /// Exported orders that were delivered or cancelled.
        package fileprivate(set) var closed = 0
        package fileprivate(set) var refused = 0

        package var rows: Int { placed + alreadyPlaced + closed + refused }
    }

    package enum Remark {
        case warning(String)
        case refusal(String)
    }

    /// A row on its way to the daemon, or one whose outcome is known without it.
    private enum Step {
        case send(Entry, key: String, formerID: String?)
        case refuse(String)
        case leaveClosed, leavePlaced
    }

    /// Enough to share a sync between many orders, and too few for the daemon to answer `busy`, which would reorder them.
    private static let rowsAtOnce = 500

    package private(set) var tally = Tally()
    private var file: OrderFile
    private var columns: Columns
    private var keys: RowKeys
    private var unusedColumns: Set<String> = []
    private let client: CupcakeClient
    private let isNewBatch: Bool
    private let dateOrder: DateOrder?
    private let isDryRun: Bool
    private let report: (Remark) -> Void

    /// Opens the file and checks its header. A `batch` makes every row a new order, once under that name.
    package init(
        path: String, client: CupcakeClient, batch: String?, dateOrder: DateOrder?, isDryRun: Bool,
        report: @escaping (Remark) -> Void
    ) async throws {
        (file, columns, keys) = (try OrderFile(path), Columns(client: client), RowKeys(batch: batch))
        (self.client, self.dateOrder, self.isDryRun, self.report) = (client, dateOrder, isDryRun, report)
        isNewBatch = batch != nil
        guard let (names, line) = file.header else { return }
        let fields = try await meanings(of: names.filter { !$0.isEmpty }).compactMap(\.field)
        let missing = [OrderField.type, .quantity, .name, .streetAddress].filter { !fields.contains($0) }
        guard missing.isEmpty else {
            let wanted = missing.map { $0 == .type ? "flavor" : $0.rawValue }.joined(separator: ", ")
            throw ImportError(
                "\(file.name) has no column for \(wanted) in its header, which seems to be line \(line); "
                    + "add or rename columns, or name yours in the daemon's orders.aliases")
        }
    }

    /// Nil for a pipe.
    package var fractionRead: Double? { file.fractionRead }

    /// Deals with the next rows. False once there are no more.
    package mutating func advance() async throws -> Bool {
        var (places, steps) = ([String](), [Step]())
        while steps.count < Self.rowsAtOnce, let row = try file.next() {
            places.append(row.place)
            do { steps.append(try await step(for: row.cells.get())) } catch let error as ImportError {
                steps.append(.refuse(error.description))
            }
        }
        try await recognizeOwnOrders(in: &steps)
        if isDryRun {
            let calls = calls(for: steps) { entry, _ in
                Call.quote(NewOrder(json: entry.json), complete: true, backdated: entry.isExported)
            }
            try record(await client.replies(to: calls), of: steps, at: places) { _ in false }
        } else {
            let calls = calls(for: steps) { entry, key in
                Call.place(
                    NewOrder(json: entry.json), key: key, expectedTotalCents: entry.expectedTotalCents,
                    backdated: entry.isExported)
            }
            try record(await client.replies(to: calls), of: steps, at: places, isDuplicate: \.isDuplicate)
        }
        return steps.count == Self.rowsAtOnce
    }

    // MARK: Rows

    private mutating func step(for cells: Row.Cells) async throws -> Step {
        let columns = Column.settled(try await meanings(of: cells.map(\.column)), by: cells)
        for (cell, column) in zip(cells, columns) where column == .unused { warn(ofUnused: cell.column) }
        guard let entry = try Entry(cells, columns: columns, dateOrder: dateOrder) else { return .leaveClosed }
        let (key, isRepeat) = keys.next(for: entry)
        return .send(entry, key: key, formerID: isNewBatch || isRepeat ? nil : entry.id)
    }

    private mutating func meanings(of names: [String]) async throws -> [Column] {
        guard let meanings = try await columns.meanings(of: names) else {
            throw ImportError("the file has too many different column names; keep only those of an order")
        }
        return meanings
    }

    private mutating func warn(ofUnused name: String) {
        guard unusedColumns.insert(name).inserted else { return }
        let hint = Text.suggestion(for: name, among: ["flavor"] + OrderField.allCases.map(\.rawValue))
        report(.warning("the column \"\(Text.excerpt(name))\" is not used\(hint)"))
    }

    /// A shop's own export holds orders that it has already, under keys that the file does not know.
    private func recognizeOwnOrders(in steps: inout [Step]) async throws(ClientError) {
        let lookups = steps.map { step -> Call<Order>? in
            if case .send(_, _, let id?) = step, Int(id) == nil { .order(id) } else { nil }
        }
        for (index, result) in await client.replies(to: lookups).enumerated() {
            guard case .send(let entry, _, _) = steps[index], let reply = try result?.get(),
                reply.refusal?.code != .notFound
            else { continue }
            let order = try reply.value
            let isSame = RowKeys.content(of: OrderForm(order)) == RowKeys.content(of: entry.form)
            let changed =
                "differs from order \(order.number), which an import cannot change; "
                + "empty its id to place it as a new order"
            steps[index] = order.isErased || isSame ? .leavePlaced : .refuse(changed)
        }
    }

    private func calls<Value>(for steps: [Step], _ call: (Entry, String) -> Call<Value>) -> [Call<Value>?] {
        steps.map { if case .send(let entry, let key, _) = $0 { call(entry, key) } else { nil } }
    }

    // MARK: Outcomes

    /// Counts every outcome that is known before it throws for one that is not.
    private mutating func record<Value>(
        _ replies: [Result<Reply<Value>, ClientError>?], of steps: [Step], at places: [String],
        isDuplicate: (Value) -> Bool
    ) throws(ClientError) {
        var interruption: ClientError?
        for (place, (step, result)) in zip(places, zip(steps, replies)) {
            switch step {
            case .leaveClosed: tally.closed += 1
            case .leavePlaced: tally.alreadyPlaced += 1
            case .refuse(let reason): refuse(place, reason)
            case .send(let entry, _, _):
                do {
                    guard let reply = try result?.get() else { continue }
                    if let refusal = reply.refusal, !refusal.isRetryable {
                        record(refusal, of: entry, at: place)
                        continue
                    }
                    if isDuplicate(try reply.value) { tally.alreadyPlaced += 1 } else { tally.placed += 1 }
                    for warning in reply.warnings { report(.warning("\(place): \(warning)")) }
                } catch { interruption = interruption ?? error }
            }
        }
        if let interruption { throw interruption }
    }

    private mutating func record(_ refusal: Refusal, of entry: Entry, at place: String) {
        if refusal.code == .conflict, entry.expectedTotalCents != nil {
            refuse(place, refusal.message)
        } else if refusal.code == .conflict, entry.key == nil {
            // How the zip is written is all that a row's key leaves out and the daemon compares.
            tally.alreadyPlaced += 1
            report(.warning("\(place): was already placed with its zip written another way, and stays so"))
        } else if refusal.code == .conflict {
            let otherwise = isNewBatch ? "" : ", or use --batch if an earlier sheet had these keys"
            refuse(place, "its key has already placed a different order; give the row a new key\(otherwise)")
        } else {
            let isBadZip = refusal.fields.contains {
                $0.field == OrderField.zip.rawValue && $0.code == FieldFault.Kind.badFormat.rawValue
            }
            let mayLackZeros = isBadZip && entry.form.zip?.allSatisfy(\.isNumber) == true
            refuse(place, refusal.message + (mayLackZeros ? "; did a spreadsheet drop the zip's leading zero?" : ""))
        }
    }

    private mutating func refuse(_ place: String, _ reason: String) {
        tally.refused += 1
        report(.refusal("\(place): \(reason)"))
    }
}

extension OrderForm {
    /// The form that the order's exported row is read as.
    fileprivate init(_ order: Order) {
        self.init()
        (flavor, quantity, dueDate) = (.name(order.flavor), order.quantity, order.dueDate)
        specialRequestEnabled = order.specialRequestEnabled
        (extraFrosting, addSprinkles) = (order.extraFrosting, order.addSprinkles)
        (name, streetAddress, country, note) = (order.name, order.streetAddress, order.country, order.note)
        (city, zip) = (order.city.isEmpty ? nil : order.city, order.zip.isEmpty ? nil : order.zip)
    }
}
