import CCurl

/// Posts to one URL. It does not follow redirects.
package struct HTTPClient: Sendable {
    package struct Response: Sendable {
        package let status: Int
        /// What the `Retry-After` header asks for, or 0.
        package let retryAfterSeconds: Int
    }

    private let handle: Handle

    package init(for server: Server) { handle = Handle(for: server) }

    /// Each header is a line such as `Content-Type: text/plain`. The response's body is thrown away.
    package func post(_ body: String, headers: [String]) async throws(TransferError) -> Response {
        try await handle.withTransfer { transfer -> Result<Response, TransferError> in
            transfer.set(CURLOPT_COPYPOSTFIELDS, body)
            transfer.set(CURLOPT_HTTPHEADER, headers)
            if let error = transfer.perform() { return .failure(error) }
            let retryAfter = retry_after_seconds(transfer.handle)
            return .success(Response(status: response_code(transfer.handle), retryAfterSeconds: retryAfter))
        }.get()
    }
}
