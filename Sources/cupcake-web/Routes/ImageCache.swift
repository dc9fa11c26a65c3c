import CupcakeClient
import CupcakeProtocol
import HTTP
import Synchronization

/// Serves the shop's pictures, and keeps the latest. An id is made from the content, so a copy is never out of date.
final class ImageCache: Sendable {
    private let images = Mutex(RecentMap<String, Image>(generationSize: 64))
    private let turns = Turns()

    func respond(in context: RouteContext) async throws -> HTTPResponse {
        let id = context.request.path.last ?? ""
        let image: Image
        if let cached = images.withLock({ $0[id] }) {
            image = cached
        } else {
            image = try await turns.take(for: context.request.address) { try await context.ask(GetImage.self).reply }
            images.withLock { $0[id] = image }
        }
        // Whatever else the file may hold, a browser that is sent straight to it must run none of it.
        return HTTPResponse(type: image.type, image.data).adding(headers: [
            "Cache-Control": "public, max-age=31536000, immutable",
            "Content-Security-Policy": "default-src 'none'; sandbox",
        ])
    }
}
