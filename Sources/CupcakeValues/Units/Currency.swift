/// A currency, named by its ISO 4217 code.
///
/// Every amount whose name ends in `Cents` counts the currency's smallest unit, so 300 is $3.00, ¥300 or 0.300 KWD.
public struct Currency: Hashable, Sendable {
    /// The three-letter code, in upper case.
    public let code: String

    /// Makes the currency with this code, such as an order's `currency`.
    public init(_ code: String) {
        self.code = code.uppercased()
    }

    /// How many digits follow the decimal point. A code that ISO 4217 does not list has two.
    public var decimals: Int {
        switch code {
        case "BIF", "CLP", "DJF", "GNF", "ISK", "JPY", "KMF", "KRW", "PYG", "RWF", "UGX", "UYI", "VND", "VUV", "XAF",
            "XOF", "XPF":
            0
        case "BHD", "IQD", "JOD", "KWD", "LYD", "OMR", "TND": 3
        case "CLF", "UYW": 4
        default: 2
        }
    }

    /// Writes an amount of the smallest unit for a person to read, such as "$37.00", "¥900" or "1.250 KWD".
    public func display(_ cents: Int) -> String {
        let sign = cents < 0 ? "-" : ""
        let number = decimalNumber(cents.magnitude)
        guard let symbol = Self.symbols[code] else { return "\(sign)\(number) \(code)" }
        return sign + symbol + number
    }

    private static let symbols = ["USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥"]

    private func decimalNumber(_ cents: UInt) -> String {
        let digits = String(cents)
        guard decimals > 0 else { return digits }
        let padded = String(repeating: "0", count: max(0, decimals + 1 - digits.count)) + digits
        return "\(padded.dropLast(decimals)).\(padded.suffix(decimals))"
    }
}
