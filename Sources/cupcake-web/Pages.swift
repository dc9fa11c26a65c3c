import CPages
import CupcakeClient
import HTTP

/// Serves the files in `Pages/` and `openapi.yaml`, all of which are built into the program.
struct Pages: Sendable {
    /// An HTML page, which is made by putting the file `name`.html into `layout.html`.
    private struct Page {
        let path: String
        let name: String
        let title: String

        func html(from files: [String: String]) -> String {
            files["layout.html", default: ""]
                .replacing("{{title}}", with: title)
                .replacing(#"data-page href="/\#(path)""#, with: #"aria-current="page" href="/\#(path)""#)
                .replacing("{{main}}", with: files["\(name).html", default: ""])
        }
    }

    private struct Resource {
        let type: String
        let text: String
        let entityTag: String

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
        Page(path: "", name: "shop", title: "Order cupcakes"),
        Page(path: "change", name: "shop", title: "Change your order"),
        Page(path: "order", name: "order", title: "Your order"),
        Page(path: "resorts", name: "resorts", title: "Resorts"),
        Page(path: "sandwiches", name: "sandwiches", title: "Sandwiches"),
        Page(path: "kitchen", name: "counter", title: "Counter"),
        Page(path: "counter", name: "counter", title: "Counter"),
    ]
    private static let notFoundPage = Page(path: "missing", name: "missing", title: "Not found")

    /// The pages that a shop has only if its `shop.pages` lists them.
    private static let optionalPaths = ["resorts", "sandwiches"]

    /// Each page's HTML, still with the placeholders for the shop's details.
    private var pagesByPath: [String: String] = [:]
    private var resourcesByPath: [String: Resource] = [:]
    private let notFound: String

    init() {
        let files = Self.builtInFiles()
        notFound = Self.notFoundPage.html(from: files)
        for page in Self.pages where files["\(page.name).html"] != nil {
            pagesByPath[page.path] = page.html(from: files)
        }
        for (name, text) in files {
            let fileExtension = String(name.drop { $0 != "." }.dropFirst())
            if let type = Self.fileTypes[fileExtension] { resourcesByPath[name] = Resource(type: type, text: text) }
        }
    }

    /// Returns the text of each built-in file by its name.
    private static func builtInFiles() -> [String: String] {
        let paths = String(cString: page_file_list).split(separator: "\n").compactMap {
            $0.split(separator: "\"").dropFirst().first
        }
        let texts = UnsafeBufferPointer(start: page_file_texts, count: page_file_texts_size).split(separator: 0)
        return zip(paths, texts).reduce(into: [:]) { files, file in
            files[String(file.0.split(separator: "/").last ?? "")] = String(decoding: file.1, as: UTF8.self)
        }
    }

    /// Responds with a file or a page. `shop` is called only for a page, and gives nil if the shop is not known yet.
    func respond(to request: Request, shop: () async -> ShopInfo?) async -> Response {
        let path = request.path.joined(separator: "/")
        if let resource = resourcesByPath[path] { return respond(to: request, with: resource) }
        let shop = await shop()
        let omittedPaths = Self.optionalPaths.filter { shop?.pages.contains($0) == false }
        let page = omittedPaths.contains(path) ? nil : pagesByPath[path]
        var html = page ?? notFound
        for omitted in omittedPaths { html.replace(#"data-page href="/\#(omitted)""#, with: "hidden") }
        html.replace("{{shop}}", with: shop?.name.escapedForHTML ?? "Shop")
        html.replace("{{contact}}", with: shop?.contactHTML ?? "")
        guard page != nil else { return Response(404, type: Self.htmlType, html) }
        return respond(to: request, with: Resource(type: Self.htmlType, text: html))
    }

    private func respond(to request: Request, with resource: Resource) -> Response {
        // libmicrohttpd leaves the body out of a 304.
        let status = request.hasCachedCopy(withEntityTag: resource.entityTag) ? 304 : 200
        return Response(status, type: resource.type, resource.text)
            .adding(headers: ["ETag": resource.entityTag, "Cache-Control": "no-cache"])
    }
}
