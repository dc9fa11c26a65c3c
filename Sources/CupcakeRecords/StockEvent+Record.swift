import CupcakeCore
import JSON

extension StockEvent {
    enum Name: String {
        case stock
    }

    init?(record: JSON, named name: Name) {
        switch name {
        case .stock:
            guard let flavor = record["flavor"]?.string, let isSoldOut = record["soldOut"]?.bool else { return nil }
            self = .marked(flavor: flavor, soldOut: isSoldOut)
        }
    }

    func writeRecord(to writer: inout JSONWriter) {
        switch self {
        case .marked(let flavor, let isSoldOut):
            writer.event(Name.stock)
            writer.member("flavor", flavor)
            writer.member("soldOut", isSoldOut)
        }
    }
}
