import CupcakeClient

extension Command {
    static let reload = Command(
        "reload", summary: "Have the daemon read its settings again",
        details: """
            The menu, the shop's rules, the resort catalog and the list of clients apply at once. It names the settings
            that need a restart, and the open orders that the new rules would not have taken, which stand as they are.
            If a file is bad, it exits with 1 and the daemon keeps the old settings.
            """,
        examples: ["cupcake reload"]
    ) { session in
        let reloaded = try await session.show(.reload) { ["Reloaded."] + $0.affectedLines }
        guard !reloaded.needsRestart.isEmpty else { return }
        Screen.error.warn("restart the daemon to apply \(reloaded.needsRestart.joined(separator: ", "))")
    }
}

extension Reloaded {
    fileprivate var affectedLines: [Line] {
        let numbers = affected.map(String.init).joined(separator: ", ")
        return prose(
            affected.isEmpty
                ? nil
                : "The new rules would not have taken \(counted(affected.count, "open order")): \(numbers). "
                    + "Orders stand until you amend or cancel them.",
            affectedIsPartial ? "There are too many open orders to check them all against the new rules." : nil)
    }
}
