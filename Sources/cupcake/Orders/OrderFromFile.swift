import CupcakeClient
import JSON

/// An order in a file. If the file holds a whole request, as an app would send it, its key and expected total are used.
struct OrderFromFile {
    let order: NewOrder
    let key: String?
    let expectedTotalCents: Int?

    init(path: String, encoding: String?) throws {
        let json = try JSON(savedAt: path, encoding: encoding)
        guard json.kind == .object else {
            throw CommandError(malformedFile: path, "must be one order in { }; for several, use `cupcake order import`")
        }
        key = json["key"]?.string
        expectedTotalCents = json["expectedTotalCents"]?.int
        if json["key"] != nil, key == nil { throw CommandError(malformedFile: path, "key must be text") }
        if json["expectedTotalCents"] != nil, expectedTotalCents == nil {
            throw CommandError(malformedFile: path, "expectedTotalCents must be a whole number")
        }
        if let operation = json["op"], operation.string != "order.place" {
            throw CommandError(malformedFile: path, "op must be order.place, or be left out")
        }
        let envelope = ["op", "key", "expectedTotalCents", "requestId"]
        order = NewOrder(
            json: JSONWriter.object { writer in
                for (name, value) in json.members where !envelope.contains(name.string ?? "") {
                    writer.key(text: name.string ?? "")
                    writer.value(value)
                }
            })
    }
}
