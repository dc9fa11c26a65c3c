/// An order's faults. A field has at most one, so what could not be read is not also reported as missing.
struct Faults {
    private(set) var all: [FieldFault]
    private(set) var warnings: [Warning] = []
    /// Whether staff have asked to pass over the shop's rules.
    let isOverride: Bool
    /// Whether the shop's rules hold. They do not for an override, nor for a walk-in.
    let appliesRules: Bool
    private let unreadableCount: Int

    init(_ unreadable: [FieldFault], options: PlacingOptions) {
        all = unreadable
        unreadableCount = unreadable.count
        isOverride = options.isOverride
        appliesRules = !options.isOverride && !options.isWalkIn
    }

    /// What could not be read comes first, and then the cakes and the country, on which other faults may depend.
    var refusal: Refusal {
        let leading = [OrderField.type, .quantity, .country].map(\.description)
        let found = all.dropFirst(unreadableCount)
        let rest = found.filter { !leading.contains($0.field) }
        return Refusal(
            faults: all.prefix(unreadableCount) + leading.flatMap { name in found.filter { $0.field == name } } + rest)
    }

    func has(_ field: OrderField) -> Bool { all.contains { $0.field == field.description } }

    mutating func add(_ fault: FieldFault) {
        if !all.contains(where: { $0.field == fault.field }) { all.append(fault) }
    }

    mutating func add(_ field: some CustomStringConvertible, _ kind: FieldFault.Kind, _ message: String) {
        add(FieldFault(field.description, kind, message))
    }

    /// For one of the shop's rules, which an override or a walk-in passes.
    mutating func addUnlessOverridden(
        _ field: some CustomStringConvertible, _ kind: FieldFault.Kind, _ message: @autoclosure () -> String
    ) {
        if appliesRules { add(field, kind, message()) }
    }

    /// For a day, a slot or a daily limit that has no room. An override passes that with a warning.
    mutating func addOrWarnOfOverfilling(
        _ field: some CustomStringConvertible, _ kind: FieldFault.Kind, _ problem: String, advice: () -> String
    ) {
        if isOverride {
            warnings.append(Warning(field: field.description, message: "\(problem), but the order was taken"))
        } else {
            add(field, kind, problem + advice())
        }
    }
}
