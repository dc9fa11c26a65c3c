import CupcakeClient
import CupcakeProtocol
import CupcakeValues
import Posix
import Synchronization

/// Tells the daemon every second that this gateway takes cards, and does the work that it gets in return.
actor CardWorker {
    /// This keeps a gateway well within Stripe's 25 requests a second.
    private static let mostTransfers = 10
    private static let longestPauseSeconds = 60

    private let taker: CardTaker
    private let name = randomKey()
    private var transfersUnderWay: Set<String> = []
    private var isSweeping = false
    private var finishedSweep: Timestamp?
    private var failedSweeps = 0
    /// The outcome of the last check, which is what the daemon is told. One failed call is no outage.
    private var problem: StripeError?
    private var lastRefusal: Refusal?

    init(_ taker: CardTaker) { self.taker = taker }

    func run() async throws {
        // No order should be made to wait for a key that Stripe does not accept.
        await check()
        Task { try await checkAfterTrouble() }
        while true {
            await askForWork()
            try await Task.sleep(for: .seconds(1))
        }
    }

    private func askForWork() async {
        var request = GetCardWork(gateway: name)
        request.terms = problem?.isAboutKey == true ? nil : taker.stripe.terms
        request.problem = problem?.description
        request.limit = Self.mostTransfers - transfersUnderWay.count
        (request.isSweeping, request.swept) = (isSweeping, finishedSweep.take())
        do {
            let work = try await taker.ask(request)
            lastRefusal = nil
            for (number, transfer) in work.transfers where transfersUnderWay.insert(transfer.id).inserted {
                Task { await advance(transfer, ofOrder: number) }
            }
            guard let (since, until) = work.sweep else { return }
            isSweeping = true
            Task { await sweep(since: since, until: until) }
        } catch {
            // The connection logs a daemon that cannot be reached.
            guard !error.refusal.isRetryable, exchange(&lastRefusal, with: error.refusal) != error.refusal else {
                return
            }
            Log.warning("cards are not taken here: \(error.refusal)")
        }
    }

    private func advance(_ transfer: CardTransfer, ofOrder number: Int) async {
        do { try await taker.advance(transfer, ofOrder: number) } catch {
            report(error, in: "the \(transfer.kind) of order \(number)")
        }
        transfersUnderWay.remove(transfer.id)
    }

    private func sweep(since: Timestamp, until: Timestamp) async {
        do {
            try await taker.sweep(since: since)
            (finishedSweep, failedSweeps) = (until, 0)
        } catch {
            report(error, in: "the reading of Stripe's events")
            try? await Task.sleep(for: Self.pause(after: failedSweeps))
            failedSweeps += 1
        }
        isSweeping = false
    }

    private func report(_ error: any Error, in work: String) {
        if let error = error as? StripeError { taker.note(error) }
        let refusal = (error as? ErrorResponse)?.refusal
        if refusal?.isRetryable != true {
            Log.warning("\(work) will be tried again: \(refusal?.message ?? "\(error)")")
        }
    }

    // MARK: Whether Stripe works

    private func checkAfterTrouble() async throws {
        var failures = 0
        while true {
            try await Task.sleep(for: Self.pause(after: failures))
            if taker.hasHadTrouble.exchange(false, ordering: .relaxed) || problem != nil { await check() }
            failures = problem == nil ? 0 : failures + 1
        }
    }

    private func check() async {
        var found: StripeError?
        do throws(StripeError) {
            for resource in Stripe.resources { try await taker.stripe.checkReading(resource.path) }
        } catch { found = error }
        if found?.description != problem?.description {
            if let found { Log.warning("\(found)") } else { Log.info("Stripe answers again") }
        }
        problem = found
    }

    private static func pause(after failures: Int) -> Duration {
        .seconds(min(1 << min(failures / 2, 8), longestPauseSeconds))
    }
}
