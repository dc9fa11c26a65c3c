import JSON

/// An order's id: its number, a dash and a secret, so that ids need no index.
package enum OrderID: Equatable, Sendable, CustomStringConvertible {
    /// A new order's. It becomes text only as it is written, which spares the socket thread a string for each order.
    case new(number: Int, secret: Token)
    /// As it stood in a record or a reply.
    case read(String)

    package var description: String {
        switch self {
        case .new(let number, let secret): "\(number)-\(secret)"
        case .read(let text): text
        }
    }

    package static func == (left: OrderID, right: OrderID) -> Bool { left.description == right.description }
}

extension JSONWriter {
    package mutating func member(_ name: StaticString, _ id: OrderID) {
        key(name)
        guard case .new(let number, let secret) = id else { return value(id.description) }
        let digits = DecimalDigits(of: number)
        value(length: digits.length + 1 + Token.hexLength) { text in
            digits.write(into: text)
            text[digits.length] = UInt8(ascii: "-")
            secret.writeHex(into: text + digits.length + 1)
        }
    }
}
