private import Foundation
import Parsing

/// Finds a country's two-letter code by its English name.
enum CountryNames {
    /// Names that are in everyday use, but are not Foundation's.
    private static let otherNames = ["uk": "GB", "usa": "US", "unitedstatesofamerica": "US"]

    private static let codesByName: [String: String] = {
        let english = Locale(identifier: "en_US")
        let codes = Locale.Region.isoRegions.map(\.identifier).filter { $0.count == 2 }
        let names = codes.compactMap { code in english.localizedString(forRegionCode: code).map { (plain($0), code) } }
        return Dictionary(names) { first, _ in first }
    }()

    /// Returns nil for any other text, such as a code.
    static func code(for name: String) -> String? {
        let name = plain(name)
        return otherNames[name] ?? (name.count > 2 ? codesByName[name] : nil)
    }

    private static func plain(_ name: String) -> String { name.replacing("&", with: "and").lettersAndDigits }
}
