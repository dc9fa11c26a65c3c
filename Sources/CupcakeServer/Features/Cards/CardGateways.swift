import CupcakeCore

/// The gateways that take cards, and when each piece of their work is next due.
///
/// It shares the work out only to spare Stripe's limits. Work that is done twice, or by two gateways at once, does no harm.
final class CardGateways: Feature {
    struct Report {
        let problem: String?
        let milliseconds: Int
    }

    /// When a transfer was last handed out, and how long to wait after that.
    private struct Turn {
        let transfer: CardTransfer
        let at: Timestamp
        let waitSeconds: Int
    }

    static let sweepSeconds = 900
    /// A sweep looks this far behind the one before, in case an event was late or a clock is off.
    private static let overlapSeconds = 600
    /// A gateway asks for work every second. After this long without a word it is taken to be gone.
    private static let silentMilliseconds = 30_000
    private static let mostGateways = 100

    /// By the gateway's name.
    private(set) var reports: [String: Report] = [:]
    /// Whether a sweep has been finished since this daemon began to lead.
    private(set) var hasSwept = false
    /// When a gateway with a key was last heard from, or else when this daemon began to listen for one.
    private var lastKeyMilliseconds: Int?
    /// By the transfer's id.
    private var turns: [String: Turn] = [:]
    private var sweep: (gateway: String, until: Timestamp)?

    func hear(from gateway: String, hasKey: Bool, problem: String?, at now: Moment) {
        if reports[gateway] == nil, reports.count >= Self.mostGateways { reports = [:] }
        reports[gateway] = Report(problem: problem, milliseconds: now.elapsedMilliseconds)
        if hasKey { lastKeyMilliseconds = now.elapsedMilliseconds }
    }

    /// Each transfer is due at once when it changes, and then ever less often.
    func takeDue(of pending: [(number: Int, transfer: CardTransfer)], limit: Int, at now: Moment)
        -> [(number: Int, transfer: CardTransfer)]
    {
        var due: [(number: Int, transfer: CardTransfer)] = []
        var kept: [String: Turn] = [:]
        // Pages that are merely open come last, so that they cannot hold up a refund or the closing of another.
        let isUrgent = { (transfer: CardTransfer) in transfer.isUnsent || transfer.isWithdrawn }
        for item in pending.filter({ isUrgent($0.transfer) }) + pending.filter({ !isUrgent($0.transfer) }) {
            let transfer = item.transfer
            var turn = turns[transfer.id].flatMap { $0.transfer == transfer ? $0 : nil }
            // Stripe has only just told of it.
            if turn == nil, !isUrgent(transfer) { turn = Turn(transfer: transfer, at: now.timestamp, waitSeconds: 2) }
            let isDue = turn.map { abs(now.timestamp.secondsSince1970 - $0.at.secondsSince1970) >= $0.waitSeconds }
            if isDue != false, due.count < limit {
                due.append(item)
                let longest =
                    transfer.isOpenPayment && transfer.age(at: now) < 2 * CardTransfer.pageSeconds ? 120 : 1800
                turn = Turn(
                    transfer: transfer, at: now.timestamp, waitSeconds: min(2 * (turn?.waitSeconds ?? 1), longest))
            }
            kept[transfer.id] = turn
        }
        turns = kept
        return due
    }

    /// The time that the gateway is to sweep, if that is due. A sweep is handed out again if its gateway has
    /// gone, or asks again without having finished it.
    func takeSweep(after last: Timestamp?, for gateway: String, at now: Moment) -> (since: Timestamp, until: Timestamp)?
    {
        let seconds = now.timestamp.secondsSince1970
        if let sweep, sweep.gateway != gateway, let report = reports[sweep.gateway], report.problem == nil,
            now.elapsedMilliseconds - report.milliseconds < 5000
        {
            return nil
        }
        // A time that lies ahead came from a wrong clock.
        let last = last.flatMap { $0 <= now.timestamp ? $0.secondsSince1970 : nil } ?? 0
        guard !hasSwept || seconds - last >= Self.sweepSeconds else { return nil }
        sweep = (gateway, now.timestamp)
        let since = max(last - Self.overlapSeconds, seconds - Cards.historySeconds)
        return (Timestamp(secondsSince1970: since), now.timestamp)
    }

    /// False if this daemon did not hand that sweep out. Its findings may then have gone to a journal that has since
    /// been replaced.
    func finishSweep(until: Timestamp) -> Bool {
        guard sweep?.until == until else { return false }
        (sweep, hasSwept) = (nil, true)
        return true
    }

    func forgetSweeps() { (sweep, hasSwept) = (nil, false) }

    /// Stops orders from waiting for payment once no gateway can take it.
    func tick(in engine: Engine) {
        let service = engine.shop.cards.service
        guard engine.isLeading, service.terms != nil || !reports.isEmpty else { return }
        let now = engine.now.elapsedMilliseconds
        reports = reports.filter { now - $0.value.milliseconds < Self.silentMilliseconds }
        let last = lastKeyMilliseconds ?? now
        lastKeyMilliseconds = last
        guard now - last >= Self.silentMilliseconds, service.terms != nil, let shopID = service.shopID,
            engine.commitLoop.mayWriteUnasked
        else { return }
        engine.commitUnasked(.cards(.offered(nil, shopID: shopID)))
    }

    func roleDidChange(in engine: Engine) {
        (reports, turns, lastKeyMilliseconds) = ([:], [:], nil)
        forgetSweeps()
    }
}
