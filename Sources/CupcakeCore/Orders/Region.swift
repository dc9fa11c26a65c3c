/// What an address needs in one country or territory.
///
/// The forms check a code's shape, never whether it exists: a refused customer costs more than a typo.
/// Which regions need a zip or a city follows Google's Address Data (CC BY 4.0).
package struct Region: Sendable {
    package static let codeRule = "must be a two-letter region code, such as US, GB or DE"

    private let code: String
    /// `#` is a digit, `@` a letter, `*` either, and `-` an optional dash. None means that anything goes.
    private var forms: [String] = []
    private(set) var needsZip = false
    private(set) var needsCity = true

    package init?(_ code: String) {
        guard let region = Self.all[code] else { return nil }
        self = region
    }

    private init(listed code: String) { self.code = code }

    var zipRule: String {
        let examples = forms.prefix(2).map { String($0.map { ["#": "9", "@": "A", "*": "A"][$0] ?? $0 }) }
        return "is not a postal code of \(code), which looks like \(examples.joined(separator: " or "))"
    }

    /// Takes a zip in upper case. Spaces do not count, and it may start with the region's code, as in `CH-8001`.
    func accepts(zip: String) -> Bool {
        let typed = zip.unicodeScalars.compactMap(Self.plain)
        let bare = typed.starts(with: code.utf8) ? typed.dropFirst(2).drop { $0 == UInt8(ascii: "-") } : typed[...]
        return forms.isEmpty || forms.contains { Self.fits(typed[...], $0) || Self.fits(bare, $0) }
    }

    /// The ASCII character that a scalar stands for in any script, or nil for one that carries no meaning.
    private static func plain(_ scalar: Unicode.Scalar) -> UInt8? {
        if scalar.isASCII { return scalar == " " ? nil : UInt8(scalar.value) }
        let properties = scalar.properties
        if properties.isWhitespace || properties.isDefaultIgnorableCodePoint || scalar == "〒" { return nil }
        if properties.isDash || scalar == "ー" { return UInt8(ascii: "-") }
        return properties.numericType == .decimal ? UInt8(ascii: "0") : UInt8(ascii: "?")
    }

    private static func fits(_ typed: ArraySlice<UInt8>, _ form: String) -> Bool {
        var rest = typed
        for symbol in form.utf8 {
            if symbol == UInt8(ascii: "-") || symbol == UInt8(ascii: " ") {
                if rest.first == UInt8(ascii: "-") { rest.removeFirst() }
                continue
            }
            guard let byte = rest.popFirst() else { return false }
            let (isDigit, isLetter) = (byte &- UInt8(ascii: "0") < 10, byte &- UInt8(ascii: "A") < 26)
            switch Unicode.Scalar(symbol) {
            case "#": guard isDigit else { return false }
            case "@": guard isLetter else { return false }
            case "*": guard isDigit || isLetter else { return false }
            default: guard byte == symbol else { return false }
            }
        }
        return rest.isEmpty
    }

    private static let all: [String: Region] = {
        func codes(_ list: String) -> [String] { list.split(whereSeparator: \.isWhitespace).map(String.init) }
        var regions: [String: Region] = [:]
        for (forms, list) in RegionTable.forms {
            for code in codes(list) {
                regions[code, default: Region(listed: code)].forms += forms.split(separator: "|").map(String.init)
            }
        }
        for code in codes(RegionTable.needingZip) { regions[code]?.needsZip = true }
        for code in codes(RegionTable.needingNoCity) { regions[code]?.needsCity = false }
        return regions
    }()
}
