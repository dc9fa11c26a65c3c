import HTTP

extension Response {
    init(_ status: Int = 200, json: String) { self.init(status, type: "application/json", json) }
}
