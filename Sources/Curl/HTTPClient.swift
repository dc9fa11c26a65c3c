/// Posts to one URL. It does not follow redirects.
package struct HTTPClient: Sendable {
    package struct Response: Sendable {
        package let status: Int
        /// What the `Retry-After` header asks for, or 0.
        package let retryAfterSeconds: Int
    }

    /// Why no response came. The text holds no URL.
    package struct NoResponse: Error, CustomStringConvertible {
        package let description: String
    }

    private let connections: Connections

    package init(for server: Server) { connections = Connections(to: server) }

    /// Each header is a line such as `Content-Type: text/plain`. The response's body is thrown away.
    package func post(_ body: String, headers: [String]) async throws(NoResponse) -> Response {
        let outcome = await connections.perform(.post(body: body, headers: headers))
        if let error = outcome.error { throw NoResponse(description: error) }
        return Response(status: outcome.status, retryAfterSeconds: outcome.retryAfterSeconds)
    }
}
