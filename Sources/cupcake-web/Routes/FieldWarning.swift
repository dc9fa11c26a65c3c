import CupcakeClient

/// Tells the sender of a successful request about a part of it that was skipped or changed.
struct FieldWarning: Encodable, Sendable {
    /// The most names that are reported for one query, and again for one body.
    static let maxReportedNames = 20

    let field: String
    let message: String

    /// Returns a warning for each of the names that the route does not read.
    static func forUnknown(_ names: [String], known: [String]) -> [FieldWarning] {
        let hint = known.isEmpty ? "" : "; it takes " + known.joined(separator: ", ")
        return Set(names).subtracting(known).sorted().prefix(maxReportedNames).map {
            FieldWarning(field: $0, message: "is not used by this route and was skipped" + hint)
        }
    }
}

extension FieldWarning {
    init(_ warning: Warning) { self.init(field: warning.field, message: warning.message) }
}
