import CupcakeClient
import HTTP

extension Visit {
    func listResorts() async throws(Failure) -> Response {
        let filter = ResortFilter(
            search: request.text("search"), country: request.text("country"), size: try request.number("size"),
            price: try request.number("price"), facility: request.text("facility"),
            sort: try request.parameter("sort", ResortFilter.Sort.choices, ResortFilter.Sort.init) ?? .catalog)
        return try await relay(.resorts(filter))
    }

    /// Limited, because anyone can make up a secret, and each new one takes a list in the daemon.
    func addFavorite(within limit: RateLimit) async throws(Failure) -> Response {
        try limit.take(for: request.address)
        return try await relay(.addFavorite(subject))
    }

    func putSandwich() async throws(Failure) -> Response {
        let sandwich = try Members.read(body) {
            Sandwich(
                id: subject, name: $0.required("name", "text") ?? "",
                ingredientCount: $0.required("ingredientCount", "a whole number") ?? 0,
                isSpicy: $0.optional("isSpicy", "true or false") ?? false)
        }
        return try await relay(.put(sandwich))
    }

    func moveSandwich() async throws(Failure) -> Response {
        let expectation = "a sandwich's id, or null for last"
        let call = try Members.read(body) {
            // A misspelt key must not send the sandwich to the end.
            Call.moveSandwich(
                subject,
                before: $0.names.contains("before")
                    ? $0.optional("before", expectation) : $0.required("before", expectation))
        }
        return try await relay(call)
    }
}
