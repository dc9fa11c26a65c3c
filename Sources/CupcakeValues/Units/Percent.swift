import JSON

/// An exact percentage from 0 to 100, with up to four decimals.
public struct Percent: Hashable, Sendable, LosslessStringConvertible {
    /// 100%, in `millionths`.
    package static let whole = 1_000_000

    /// The share in millionths, so 9.975% is 99,750.
    public let millionths: Int

    package init(millionths: Int) { self.millionths = millionths }

    /// Reads a number such as `20` or `9.975`, without the percent sign.
    public init?(_ text: String) {
        // Moving the exponent by four leaves a whole number, which JSON reads without rounding.
        let parts = text.lowercased().split(separator: "e", omittingEmptySubsequences: false)
        guard parts.count <= 2, let exponent = parts.count == 2 ? Int16(parts[1]) : 0,
            let value = (try? JSON(parsing: Array("\(parts[0])e\(Int(exponent) + 4)".utf8)))?.int,
            (0...Self.whole).contains(value)
        else { return nil }
        millionths = value
    }

    /// Such as `9.975`.
    public var description: String {
        guard millionths % 10_000 != 0 else { return String(millionths / 10_000) }
        var decimals = String(10_000 + millionths % 10_000).dropFirst()
        while decimals.last == "0" { decimals.removeLast() }
        return String(millionths / 10_000) + ".\(decimals)"
    }
}

extension Percent: JSONReadable {
    package static var expectation: String { "a number from 0 to 100, with at most four decimals" }

    package init?(json: JSON) { self.init(json.string ?? String(decoding: json.source, as: UTF8.self)) }
}

extension JSONWriter {
    package mutating func member(_ name: StaticString, _ percent: Percent?) {
        guard let percent else { return }
        key(name)
        value(percent)
    }

    mutating func value(_ percent: Percent) {
        guard percent.millionths % 10_000 != 0 else { return value(percent.millionths / 10_000) }
        var text = percent.description
        text.withUTF8 { value(encoded: $0) }
    }
}
