import CupcakeCore
import Journal
import Posix

/// Whether this node of a cluster leads. It starts the member's steps, and acts on what they report.
final class Leadership {
    private static let followMilliseconds = 200

    let node: ClusterNode
    private let member: Locked<ClusterMember>
    private let writer: any Worker
    /// Set by the engine that owns this.
    unowned var engine: Engine?

    /// When the lease ends, counted from the moment that its renewal was asked for. Nil on a standby.
    private var leaseEndMilliseconds: Int?
    private var nextStepMilliseconds = 0
    private var latest = ClusterMember.Report(outcome: .failed("it has not reached the database yet"))
    private var lastLogged = (text: "", milliseconds: 0)
    private var hasJoined = false
    private var isStopping = false
    private(set) var isStepping = false

    init(_ member: sending ClusterMember, node: ClusterNode, writer: any Worker) {
        self.member = Locked(member)
        self.node = node
        self.writer = writer
    }

    var isLeading: Bool { leaseEndMilliseconds != nil }

    var status: ClusterStatus {
        ClusterStatus(
            node: node.name, leader: isLeading ? node.name : latest.leader == node.name ? nil : latest.leader,
            isLeader: isLeading)
    }

    /// A conflict with the database that was found at the start. One that is found later leaves the node standing by.
    var reasonToExit: String? {
        if case .conflict(let reason) = latest.outcome, !hasJoined { reason } else { nil }
    }

    /// What a standby tells a caller.
    var refusal: Refusal {
        let advice =
            status.leader.map { "node \($0) leads, so ask that" } ?? "no node leads now, so retry with the same key"
        return Refusal(.busy, "node \(node.name) is a standby; \(advice)")
    }

    func complete(_ status: inout DaemonStatus) {
        status.cluster = self.status
        status.problems += latest.settingsProblems
        switch latest.outcome {
        case .leading, .following:
            break
        case .transferring:
            status.problems.append(description(of: latest))
        case .declining(let reason), .failed(let reason), .conflict(let reason):
            status.health = "failing"
            if !status.problems.contains(reason) { status.problems.insert(reason, at: 0) }
        }
    }

    // MARK: Driving

    /// Stops leading once the lease may have run out. Call it whenever the time has moved.
    func checkLease(at now: Moment) {
        guard let end = leaseEndMilliseconds, now.elapsedMilliseconds >= end else { return }
        Log.warning("the lease could not be renewed in time, so this node is a standby")
        lastLogged.text = ""
        setLease(until: nil)
    }

    /// Starts the next step if it is due. Call it on every tick.
    func stepIfDue() {
        guard let engine, !isStepping, !isStopping else { return }
        let start = engine.now.elapsedMilliseconds
        // A standby applies the leader's records, which it can do only once its own are synced or undone.
        guard isLeading || !engine.commitLoop.hasUnsyncedEvents else { return }
        guard start >= nextStepMilliseconds || isLeading && engine.store.health.writeFailure != nil else { return }
        isStepping = true
        writer.run { [member, isLeading, term = engine.newToken().description, digests = engine.settings.digests] in
            member.withLock { $0.step(isLeading: isLeading, newTerm: term, digests: digests) }
        } then: { [self] report in
            isStepping = false
            take(report, ofStepAt: start)
        }
    }

    /// Takes no further steps. Once none is under way, call `resign`.
    func stop() { isStopping = true }

    /// Gives up the lease. This waits for the database.
    func resign() throws(SystemError) {
        leaseEndMilliseconds = nil
        try member.withLock { member throws(SystemError) in try member.resign() }
    }

    private func take(_ report: ClusterMember.Report, ofStepAt start: Int) {
        guard let engine else { return }
        engine.apply(copied: report.records)
        for problem in report.settingsProblems where !latest.settingsProblems.contains(problem) { Log.error(problem) }
        latest = report
        nextStepMilliseconds = start + Self.followMilliseconds
        let leaseMilliseconds = node.leaseSeconds * 1000
        switch report.outcome {
        case .leading:
            hasJoined = true
            nextStepMilliseconds = start + min(leaseMilliseconds / 4, 1000)
            if engine.now.elapsedMilliseconds < start + leaseMilliseconds { setLease(until: start + leaseMilliseconds) }
        case .following:
            hasJoined = true
            if isLeading { nextStepMilliseconds = 0 }
            setLease(until: nil)
        case .declining:
            setLease(until: nil)
        case .transferring:
            hasJoined = true
            nextStepMilliseconds = 0
        case .failed, .conflict:
            break
        }
        log(report, at: engine.now.elapsedMilliseconds)
        if nextStepMilliseconds == 0 { stepIfDue() }
    }

    private func setLease(until end: Int?) {
        let wasLeading = isLeading
        leaseEndMilliseconds = end
        if isLeading != wasLeading { engine?.roleDidChange() }
    }

    // MARK: Words

    /// Logs each change, and a transfer's progress once a second.
    private func log(_ report: ClusterMember.Report, at now: Int) {
        let text = description(of: report)
        guard text != lastLogged.text, reasonToExit == nil else { return }
        switch report.outcome {
        case .transferring(let done, let total, _) where done < total && now < lastLogged.milliseconds + 1000: return
        case .leading, .following, .transferring: Log.info(text)
        case .declining, .failed, .conflict: Log.error(text)
        }
        lastLogged = (text, now)
    }

    private func description(of report: ClusterMember.Report) -> String {
        switch report.outcome {
        case .leading: "node \(node.name) leads shop \(node.shop)"
        case .following:
            "node \(node.name) is a standby of shop \(node.shop), "
                + (status.leader.map { "which node \($0) leads" } ?? "which has no leader")
        case .transferring(let done, let total, true): "uploaded \(done) of \(total) records to the database"
        case .transferring(let done, let total, false): "copied \(done) of \(total) records from the database"
        case .declining(let reason), .failed(let reason), .conflict(let reason): reason
        }
    }
}
