import CupcakeClient
import HTTP

extension RequestContext {
    /// Returns the order id or number in the path. A number is easy to guess, so only staff may use one.
    func orderReference() throws(Failure) -> String {
        guard daemon.isStaff || Int(pathParameter) == nil else {
            throw .unauthorized("an order's number needs the staff token; use the id from its confirmation")
        }
        return pathParameter
    }

    func showOrder() async throws(Failure) -> Response {
        try await relay(.order(orderReference()), adding: \.displayMembers)
    }

    func updateOrder() async throws(Failure) -> Response {
        let order = try orderReference()
        let (call, warnings) = try JSONBody.read(body) { body in
            let status: OrderStatus? = body.choice("status", isRequired: true)
            let from: OrderStatus? = body.choice("from", isRequired: false)
            let isOverride = body.optional("override", "true or false") ?? false
            return status.map { Call.update(order, to: $0, from: from, override: isOverride) }
        }
        return try await relay(call, warnings: warnings, adding: \.displayMembers)
    }

    func listOrders() async throws(Failure) -> Response {
        let statuses = try request.queryValue("status", OrderStatus.choices + ", open, or several with commas") {
            let groups = $0.split(separator: ",").map(Self.statuses)
            return groups.contains([]) ? nil : groups.flatMap(\.self)
        }
        let dateOrTime = "a date written YYYY-MM-DD, or a time written as 2030-01-31T09:30:00Z"
        var filter = OrderFilter(
            statuses: statuses ?? [],
            since: try request.queryValue("since", dateOrTime, parse: OrderFilter.Bound.init),
            until: try request.queryValue("until", dateOrTime, parse: OrderFilter.Bound.init),
            dueDate: try request.queryDay("dueDate"),
            search: request.queryText("search"))
        filter.dueBefore = try request.queryDay("dueBefore")
        filter.handover = try request.queryChoice("handover")
        filter.isUnpaid = try request.queryFlag("unpaid")
        let call = try Call.orders(filter, after: request.queryNumber("after"), limit: request.queryNumber("limit"))
        return try await relay(call, adding: \.displayMembers)
    }

    func showBakeSheet() async throws(Failure) -> Response {
        let sheet = try await daemon.bakeSheet(due: request.queryDay("dueDate"))
        return Response(json: sheet.json.addingMembers(warningMembers()))
    }

    func showReport() async throws(Failure) -> Response {
        let call = try Call.takings(
            since: request.queryDay("since"), until: request.queryDay("until"), by: request.queryChoice("by") ?? .placed
        )
        return try await relay(call, adding: \.displayMembers)
    }

    func markSoldOut() async throws(Failure) -> Response {
        let (isSoldOut, warnings) = try JSONBody.read(body) { $0.required("soldOut", "true or false") as Bool? }
        let call = Call.mark(flavor: pathParameter, soldOut: isSoldOut)
        return try await relay(call, warnings: warnings, adding: \.displayMembers)
    }

    /// Returns the statuses that a word in a query stands for, which are none if the word is unknown.
    private static func statuses(named name: Substring) -> [OrderStatus] {
        OrderStatus.allCases.filter { name == "open" ? $0.isOpen : $0.rawValue == name }
    }
}
