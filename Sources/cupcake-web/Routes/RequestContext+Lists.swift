import CupcakeClient
import HTTP

extension RequestContext {
    func listResorts() async throws(Failure) -> Response {
        let filter = ResortFilter(
            search: request.queryText("search"),
            country: request.queryText("country"),
            size: try request.queryNumber("size"),
            price: try request.queryNumber("price"),
            facility: request.queryText("facility"),
            sort: try request.queryChoice("sort") ?? .catalog)
        return try await relay(.resorts(filter))
    }

    /// Adds a favorite. This has a rate limit, because anyone can make up secrets and each one creates a list.
    func addFavorite(limit: RateLimit) async throws(Failure) -> Response {
        try limit.takeToken(for: request.address)
        return try await relay(.addFavorite(pathParameter))
    }

    func backUpFavoritesSecret() throws(Failure) -> Response {
        success().adding(headers: try FavoritesSecret(headerOf: request).backupHeader(for: request))
    }

    func recoverFavoritesSecret() -> Response {
        success([JSONMember("secret", FavoritesSecret(backupIn: request)?.text)])
    }

    func putSandwich() async throws(Failure) -> Response {
        let (sandwich, warnings) = try JSONBody.read(body) { body in
            Sandwich(
                id: pathParameter,
                name: body.required("name", "text") ?? "",
                ingredientCount: body.required("ingredientCount", "a whole number") ?? 0,
                isSpicy: body.optional("isSpicy", "true or false") ?? false)
        }
        return try await relay(.put(sandwich), warnings: warnings)
    }

    func moveSandwich() async throws(Failure) -> Response {
        let expectation = "a sandwich's id, or null for last"
        let (call, warnings) = try JSONBody.read(body) { body in
            // `before` may be null but must be present, or a misspelt name would move the sandwich to the end.
            let isPresent = body.names.contains("before")
            let next: String? = isPresent ? body.optional("before", expectation) : body.required("before", expectation)
            return Call.moveSandwich(pathParameter, before: next)
        }
        return try await relay(call, warnings: warnings)
    }
}
