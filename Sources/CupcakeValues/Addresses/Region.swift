/// What an address needs in one country or territory.
///
/// The forms check a code's shape, never whether it exists: a refused customer costs more than a typo.
/// Which regions need a zip or a city follows Google's Address Data (CC BY 4.0).
package struct Region: Sendable {
    package static let codeRule = "must be a two-letter region code, such as US, GB or DE"

    private let code: String
    /// The shapes that a zip may have: `#` is a digit, `@` a letter, `*` either, and a space or `-` an optional dash.
    /// A region with no forms accepts any zip.
    private var forms: [String] = []
    package private(set) var needsZip = false
    package private(set) var needsCity = true

    package init?(_ code: String) {
        guard let region = Self.all[code] else { return nil }
        self = region
    }

    private init(listed code: String) { self.code = code }

    package var zipRule: String {
        let examples = forms.prefix(2).map { String($0.map { ["#": "9", "@": "A", "*": "A"][$0] ?? $0 }) }
        return "is not a postal code of \(code), which looks like \(examples.joined(separator: " or "))"
    }

    /// Whether a zip, in upper case, has one of the region's forms.
    ///
    /// Spaces are ignored, and the zip may start with the region's code, as in `CH-8001`.
    package func accepts(zip: String) -> Bool {
        let typed = zip.unicodeScalars.compactMap(Self.plain)
        let bare = typed.starts(with: code.utf8) ? typed.dropFirst(2).drop { $0 == UInt8(ascii: "-") } : typed[...]
        return forms.isEmpty || forms.contains { Self.fits(typed[...], $0) || Self.fits(bare, $0) }
    }

    /// Returns the zip with the region's usual spaces and dashes, or nil if it has none of the region's forms.
    func usualSpelling(ofZip zip: String) -> String? {
        let characters = Array(zip.utf8.filter { !Self.isSeparator($0) })
        let candidates = RegionTable.displayForms[code] ?? forms
        guard let form = candidates.first(where: { Self.fits(characters[...], $0) }) else { return nil }
        var rest = characters[...]
        let spelled = form.utf8.compactMap { Self.isSeparator($0) ? $0 : rest.popFirst() }
        return String(decoding: spelled, as: UTF8.self)
    }

    private static func isSeparator(_ byte: UInt8) -> Bool { byte == UInt8(ascii: "-") || byte == UInt8(ascii: " ") }

    /// Returns the ASCII character that a scalar stands for in any script, or nil if the scalar carries no meaning.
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
            if isSeparator(symbol) {
                if rest.first == UInt8(ascii: "-") { rest.removeFirst() }
                continue
            }
            guard let byte = rest.popFirst() else { return false }
            let isDigit = (UInt8(ascii: "0")...UInt8(ascii: "9")).contains(byte)
            let isLetter = (UInt8(ascii: "A")...UInt8(ascii: "Z")).contains(byte)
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
