import CupcakeClient
import Parsing
import Wording

/// Carries out a plan, some hundreds of rows at a time, in the order of the rows.
package struct Importer {
    /// How many rows have had each outcome. The rows of one order count as one.
    package struct Tally {
        /// In a dry run, the rows that could be placed.
        package fileprivate(set) var placed = 0
        package fileprivate(set) var alreadyPlaced = 0
        /// Rows whose status is delivered or cancelled.
        package fileprivate(set) var closed = 0
        package fileprivate(set) var refused = 0
        /// The exported orders whose payments were recorded.
        package fileprivate(set) var paid = 0

        package var rows: Int { placed + alreadyPlaced + closed + refused }
    }

    /// What the daemon made of a row. A dry run gives no order.
    private typealias Outcome = (refusal: Refusal?, confirmation: Confirmation?, warnings: [String])

    /// The method of a payment that was made in another shop, and came with an exported order.
    package static let paymentMethod = "imported"

    package private(set) var tally = Tally()
    private let plan: ImportPlan
    private let client: CupcakeClient
    private let isDryRun: Bool
    private let report: (String) -> Void

    /// `report` gets each message about a row as soon as it is known.
    package init(_ plan: ImportPlan, client: CupcakeClient, isDryRun: Bool, report: @escaping (String) -> Void) {
        self.plan = plan
        self.client = client
        self.isDryRun = isDryRun
        self.report = report
    }

    /// Places or checks the next rows. Returns false once there are no more.
    package mutating func advance() async throws -> Bool {
        let steps = plan.steps[tally.rows...].prefix(CupcakeClient.callsAtOnce)
        let orders = steps.map { step -> (order: SheetOrder, key: String)? in
            if case .place(let order, let key) = step.action { (order, key) } else { nil }
        }
        var payments: [(number: Int, cents: Int)] = []
        for ((place, action), outcome) in zip(
            steps, try await isDryRun ? check(orders.map { $0?.order }) : send(orders))
        {
            switch action {
            case .leaveClosed:
                tally.closed += 1
            case .leavePlaced(let note, let payment):
                tally.alreadyPlaced += 1
                if let note { report("\(place): \(note)") }
                if let payment, !isDryRun { payments.append(payment) }
            case .refuse(let reason):
                tally.refused += 1
                report("\(place): \(reason)")
            case .place(let order, _):
                count(outcome, of: order, at: place)
                if let number = outcome.confirmation?.order.number, order.paidCents > 0 {
                    payments.append((number, order.paidCents))
                }
            }
        }
        let calls = payments.map {
            Call.pay("\($0.number)", cents: $0.cents, method: Self.paymentMethod, key: "import-payment-\($0.number)")
        }
        for (payment, reply) in zip(payments, try await client.replies(to: calls)) {
            if let refusal = reply?.refusal {
                throw InputError(
                    "order \(payment.number) refused its payment: \(refusal); \(SheetOrder.withoutPayments)")
            }
            if try reply?.value.isDuplicate == false { tally.paid += 1 }
        }
        return tally.rows < plan.rowCount
    }

    private func send(_ rows: [(order: SheetOrder, key: String)?]) async throws -> [Outcome] {
        try await client.replies(
            to: rows.map { row in row.map { $0.order.placing(key: $0.key, isStaff: plan.isStaff) } }
        )
        .map { ($0?.refusal, try? $0?.value, Self.warnings($0?.warnings, about: try? $0?.value.order.quote)) }
    }

    private func check(_ orders: [SheetOrder?]) async throws -> [Outcome] {
        let quotes = orders.map {
            $0.map { Call.quote(NewOrder(json: $0.json), options: $0.options(isStaff: plan.isStaff)) }
        }
        return zip(orders, try await client.replies(to: quotes)).map { order, reply in
            guard let expected = order?.expectedTotalCents, let total = try? reply?.value.totalCents, total != expected
            else { return (reply?.refusal, nil, Self.warnings(reply?.warnings, about: try? reply?.value)) }
            return (Refusal(.conflict, "the total is \(total) cents, not the \(expected) expected"), nil, [])
        }
    }

    private mutating func count(_ outcome: Outcome, of order: SheetOrder, at place: String) {
        if let refusal = outcome.refusal {
            tally.refused += 1
            report("\(place): \(refusal.message)\(Self.advice(for: refusal, of: order))")
        } else if let repeated = outcome.confirmation, repeated.isDuplicate {
            tally.alreadyPlaced += 1
            report("\(place): is already placed as order \(repeated.order.number)")
        } else {
            tally.placed += 1
            for warning in outcome.warnings { report("warning: \(place): \(warning)") }
        }
    }

    /// The daemon's warnings, and the order's clashes.
    private static func warnings(_ given: [Warning]?, about quote: Quote?) -> [String] {
        (given ?? []).map(\.description) + (quote?.clashesInWords ?? []).map { "ALLERGY CLASH: \($0)" }
    }

    private static func advice(for refusal: Refusal, of order: SheetOrder) -> String {
        if refusal.code == .conflict, order.paidCents > 0 {
            return
                ". It has payments, so it must cost what it did: give it a discount, or, \(SheetOrder.withoutPayments)"
        }
        let isBadZip = refusal.fields.contains {
            $0.field == OrderField.zip.description && $0.code == FieldFault.Kind.badFormat.rawValue
        }
        let mayLackZeros = isBadZip && order.form.customer[.zip]?.allSatisfy(\.isNumber) == true
        return mayLackZeros ? "; did a spreadsheet drop the zip's leading zero?" : ""
    }
}
