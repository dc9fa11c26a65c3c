import CPages
import HTTP

/// The files in `Pages/` and the API's description, as built into the program.
struct Pages: Sendable {
    private static let html = "text/html; charset=utf-8"
    private static let types = [
        "css": "text/css; charset=utf-8", "js": "text/javascript; charset=utf-8", "svg": "image/svg+xml",
        "yaml": "application/yaml",
    ]
    /// Each is `NAME.html` within `layout.html`.
    private static let pages = [
        (path: "", name: "shop", title: "Order cupcakes"), ("order", "order", "Your order"),
        ("resorts", "resorts", "Resorts"), ("sandwiches", "sandwiches", "Sandwiches"),
        ("kitchen", "kitchen", "Kitchen"),
    ]

    private var byPath: [String: (type: String, text: String, tag: String)] = [:]
    private let missing: Response

    init() {
        let files = Dictionary(
            uniqueKeysWithValues: UnsafeBufferPointer(start: page_files, count: page_file_count).map {
                (String(cString: $0.name), String(cString: $0.text))
            })
        func page(_ name: String, title: String, path: String) -> String {
            files["layout.html", default: ""].replacing("{{title}}", with: title)
                .replacing(#"data-page href="/\#(path)""#, with: #"aria-current="page" href="/\#(path)""#)
                .replacing("{{main}}", with: files["\(name).html", default: ""])
        }
        missing = Response(404, type: Self.html, page("missing", title: "Not found", path: "missing"))
        for (path, name, title) in Self.pages { add(path, type: Self.html, page(name, title: title, path: path)) }
        for (name, text) in files {
            if let type = Self.types[String(name.drop { $0 != "." }.dropFirst())] { add(name, type: type, text) }
        }
    }

    private mutating func add(_ path: String, type: String, _ text: String) {
        byPath[path] = (type, text, "\"\(digest(text))\"")
    }

    func respond(to request: Request) -> Response {
        guard let file = byPath[request.path.joined(separator: "/")] else { return missing }
        // libmicrohttpd leaves the body out of a 304.
        return Response(request.headers["if-none-match"] == file.tag ? 304 : 200, type: file.type, file.text)
            .with(["ETag": file.tag, "Cache-Control": "no-cache"])
    }
}
