import CupcakeCore

/// The changes to orders that nobody asks for: it finishes a walk-in that a crash cut short, and erases the orders that
/// `shop.eraseAfterDays` has made due.
final class OrderChores: Feature {
    private static let millisecondsBetweenSweeps = 3_600_000

    /// The last number that the sweep under way has looked at.
    private var sweptNumber: Int?
    private var nextSweepMilliseconds = 0
    /// The rules and the day that the last sweep began under. When either changes, the next one is due at once.
    private var lastSweep: (rules: ShopRules, day: Day)?

    func hasDeadlines(in engine: Engine) -> Bool { sweptNumber != nil }

    func tick(in engine: Engine) {
        guard engine.isLeading, engine.commitLoop.mayWriteUnasked else { return }
        Self.finishWalkIn(in: engine)
        sweep(in: engine)
    }

    /// This also comes before each request, which could otherwise see a half-done walk-in, or move it on unpaid.
    static func finishWalkIn(in engine: Engine) {
        for event in engine.shop.finishWalkIn(at: engine.now) { engine.commitUnasked(.order(event)) }
    }

    private func sweep(in engine: Engine) {
        let (shop, now) = (engine.shop, engine.now)
        let isDue =
            now.elapsedMilliseconds >= nextSweepMilliseconds || lastSweep?.rules !== shop.rules
            || lastSweep?.day != now.today
        if sweptNumber == nil, isDue {
            (sweptNumber, lastSweep) = (0, (shop.rules, now.today))
            nextSweepMilliseconds = now.elapsedMilliseconds + Self.millisecondsBetweenSweeps
        }
        // Erasing takes longer than finding, so the sweep waits for the eraser.
        guard let first = sweptNumber, engine.store.index.unfinishedErasures.isEmpty else { return }
        let (numbers, last) = shop.ordersToErase(after: first, at: now)
        sweptNumber = last
        for number in numbers { engine.commitUnasked(.order(.erased(number: number))) }
    }
}
