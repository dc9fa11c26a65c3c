import CupcakeClient
import HTTP
import Sodium

/// Serves the files in `Pages/` and `openapi.yaml`, which the plugin `EmbedPages` puts into `builtInFiles`.
struct Pages: Sendable {
    /// An HTML page, which is made by putting its file into `shared/layout.html`. That file may `{{include}}` others.
    private struct Page {
        let path: String
        let file: String
        let title: String

        var html: String {
            builtInFiles["shared/layout.html", default: ""]
                .replacing("{{title}}", with: title)
                .replacing(#"data-page href="/\#(path)""#, with: #"aria-current="page" href="/\#(path)""#)
                .replacing("{{main}}", with: builtInFiles[file, default: ""])
                .replacing(/\{\{include ([^}]+)\}\}/) { builtInFiles[String($0.1), default: ""] }
        }
    }

    private struct Resource {
        let type: String
        let text: String
        let entityTag: String
        /// Only a file that never changes is compressed, once.
        var compressed: [UInt8]?

        init(type: String, text: String) {
            self.type = type
            self.text = text
            entityTag = "\"\(Sodium.digest(text))\""
        }
    }

    private static let htmlType = "text/html; charset=utf-8"
    /// The content types of the files that are served as they are, by extension.
    private static let fileTypes = [
        "css": "text/css; charset=utf-8", "js": "text/javascript; charset=utf-8", "svg": "image/svg+xml",
        "yaml": "application/yaml",
    ]
    private static let pages = [
        Page(path: "", file: "shop/shop.html", title: "Order cupcakes"),
        Page(path: "change", file: "shop/shop.html", title: "Change your order"),
        Page(path: "order", file: "shop/order.html", title: "Your order"),
        Page(path: "sandwiches", file: "shop/sandwiches.html", title: "Sandwiches"),
        Page(path: "resorts", file: "resorts/resorts.html", title: "Resorts"),
        Page(path: "kitchen", file: "counter/counter.html", title: "Counter"),
        Page(path: "settings", file: "settings/settings.html", title: "Settings"),
        Page(path: "counter", file: "counter/counter.html", title: "Counter"),
    ]

    /// The pages that a shop has only if its `shop.pages` lists them.
    private static let optionalPaths = ["resorts", "sandwiches"]

    /// Each page's HTML, still with the placeholders for the shop's details.
    private var pagesByPath: [String: String] = [:]
    private var resourcesByPath: [String: Resource] = [:]
    private let notFound = Page(path: "missing", file: "shared/missing.html", title: "Not found").html

    init() {
        for page in Self.pages { pagesByPath[page.path] = page.html }
        for (path, text) in builtInFiles {
            let fileExtension = String(path.drop { $0 != "." }.dropFirst())
            guard let type = Self.fileTypes[fileExtension] else { continue }
            resourcesByPath[path] = Resource(type: type, text: text)
            resourcesByPath[path]?.compressed = gzip(Array(text.utf8))
        }
    }

    /// Responds with a file or a page. `shop` is called only for a page or the shop's color, and gives nil if the shop is not known yet.
    func respond(to request: HTTPRequest, shop: () async -> ShopInfo?) async -> HTTPResponse {
        let path = request.path.joined(separator: "/")
        if let resource = resourcesByPath[path] {
            // A service worker controls only its own folder unless it is allowed more, and its page is above that.
            let headers = request.path.last == "worker.js" ? ["Service-Worker-Allowed": "/\(request.path[0])"] : [:]
            return respond(to: request, with: resource).adding(headers: headers)
        }
        let shop = await shop()
        if path == "shop.css" {
            let text = shop?.color.map { ":root { --shop-color: \($0); }\n" } ?? ""
            return respond(to: request, with: Resource(type: Self.fileTypes["css", default: ""], text: text))
        }
        let omittedPaths = Self.optionalPaths.filter { shop?.pages.contains($0) == false }
        let page = omittedPaths.contains(path) ? nil : pagesByPath[path]
        var html = page ?? notFound
        for omitted in omittedPaths { html.replace(#"data-page href="/\#(omitted)""#, with: "hidden") }
        html.replace("{{shop}}", with: shop?.name.escapedForHTML ?? "Shop")
        html.replace("<!-- test mode -->", with: shop?.testModeHTML ?? "")
        html.replace("{{logo}}", with: shop?.logoHTML ?? "")
        html.replace("{{contact}}", with: shop?.contactHTML ?? "")
        guard page != nil else { return HTTPResponse(404, type: Self.htmlType, html.utf8) }
        return respond(to: request, with: Resource(type: Self.htmlType, text: html))
    }

    private func respond(to request: HTTPRequest, with resource: Resource) -> HTTPResponse {
        let compressed = request.acceptsGzip ? resource.compressed : nil
        // A weak tag stands for the same text in either encoding.
        var headers = [
            "ETag": (compressed == nil ? "" : "W/") + resource.entityTag, "Cache-Control": "no-cache",
            "Vary": "Accept-Encoding",
        ]
        if compressed != nil { headers["Content-Encoding"] = "gzip" }
        // libmicrohttpd leaves the body out of a 304.
        let status = request.hasCachedCopy(withEntityTag: resource.entityTag) ? 304 : 200
        return HTTPResponse(status, type: resource.type, compressed ?? Array(resource.text.utf8)).adding(
            headers: headers)
    }
}
