// Orders as a Cupcake Corner app does: it posts its encoded model, and decodes the same model from the reply.
import Foundation
import FoundationNetworking
import Observation

struct Address: Codable {
    var name = "Test Customer"
    var streetAddress = "1 Example Street"
    var city = "Springfield"
    var zip = "01101"
}

/// With no coding keys, the macro makes each key start with an underscore and adds one for its registrar.
@Observable final class Order: Codable {
    var id = UUID()
    var type = 2
    var quantity = 12
    var specialRequestEnabled = true
    var extraFrosting = true
    var addSprinkles = false
    var address = Address()
}

struct Receipt: Decodable {
    struct Confirmation: Decodable {
        let totalCents: Int
    }

    let id: String
    let createdAt: Date
    let confirmation: Confirmation
}

guard let url = CommandLine.arguments.last.flatMap({ URL(string: $0) }) else { exit(2) }
let order = Order()
var request = URLRequest(url: url)
request.httpMethod = "POST"
request.setValue("application/json", forHTTPHeaderField: "Content-Type")
let (data, _) = try await URLSession.shared.upload(for: request, from: JSONEncoder().encode(order))

let decoder = JSONDecoder()
decoder.dateDecodingStrategy = .iso8601
let echoed = try decoder.decode(Order.self, from: data)
let receipt = try decoder.decode(Receipt.self, from: data)
print(echoed.id == order.id, echoed.quantity, echoed.address.zip, receipt.confirmation.totalCents, receipt.id)
