import CupcakeCore
import JSON

extension StockEvent {
    enum Name: String {
        case stock, stockForgotten
    }

    init?(record: JSON, named name: Name) {
        switch name {
        case .stock:
            guard let name = record["flavor"]?.string, let isSoldOut = record["soldOut"]?.bool else { return nil }
            self = .marked(name: name, day: record.read("day"), soldOut: isSoldOut)
        case .stockForgotten:
            guard let day: Day = record.read("before") else { return nil }
            self = .forgot(before: day)
        }
    }

    func writeRecord(to writer: inout JSONWriter) {
        switch self {
        case .marked(let name, let day, let isSoldOut):
            writer.event(Name.stock)
            writer.member("flavor", name)
            writer.member("day", day?.description)
            writer.member("soldOut", isSoldOut)
        case .forgot(let day):
            writer.event(Name.stockForgotten)
            writer.member("before", day)
        }
    }
}
