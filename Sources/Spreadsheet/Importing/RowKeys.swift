import CSodium
import CupcakeCore

/// Gives each row the key that makes importing it again harmless.
///
/// Stored orders hold these keys. A change to how they are made would double the orders of every file imported before.
struct RowKeys {
    private let batch: String?
    private var occurrences: [UInt128: Int] = [:]

    init(batch: String?) { self.batch = batch }

    /// The key, and whether the file has had the same row before.
    mutating func next(for entry: Entry) -> (key: String, isRepeat: Bool) {
        if let key = entry.key {
            return (batch.map { "import-" + String(Self.digest([$0, key]), radix: 16) } ?? key, false)
        }
        let digest = Self.digest([batch, entry.id] + Self.content(of: entry.form))
        let occurrence = occurrences[digest, default: 0] + 1
        occurrences[digest] = occurrence
        return ("import-\(String(digest, radix: 16))-\(occurrence)", occurrence > 1)
    }

    /// What was ordered, free of how it was written. That includes a zip's case, spaces and leading zeros.
    static func content(of form: OrderForm) -> [String?] {
        let choice = if case .name = form.flavorAgain { form.flavorAgain } else { form.flavor }
        let flavor: String? =
            switch choice {
            case .name(let name): name.lowercased()
            case .index(let index): String(index)
            case nil: nil
            }
        return [
            flavor, form.quantity.map(String.init), String(form.hasSpecialRequest), String(form.hasFrosting),
            String(form.hasSprinkles), form.name, form.streetAddress, form.city,
            form.zip.map { String($0.uppercased().filter { $0 != " " }.drop { $0 == "0" }) }, form.country, form.note,
            form.dueDate?.description,
        ]
    }

    private static func digest(_ parts: [String?]) -> UInt128 {
        var bytes: [UInt8] = []
        for part in parts {
            // Composed, since one system saves an accent with its letter and another after it.
            part?._withNFCCodeUnits { bytes.append($0) }
            bytes.append(0xFF)
        }
        var hash = [UInt8](repeating: 0, count: Int(crypto_hash_sha256_BYTES))
        crypto_hash_sha256(&hash, bytes, UInt64(bytes.count))
        return hash.prefix(16).reduce(0) { $0 << 8 | UInt128($1) }
    }
}
