/// What a feature keeps and does between requests. A feature that only answers requests needs none of this.
///
/// The engine calls each of `Features.all` at these points, and knows nothing else about them.
protocol Feature: AnyObject {
    /// The feature's waiting requests. The engine ends a wait when it times out, or its caller's key is revoked.
    var waits: WaitList? { get }

    /// Whether `tick` might have something to do within the second.
    func hasDeadlines(in engine: Engine) -> Bool

    /// Does what time has made due.
    func tick(in engine: Engine)

    /// Dispatches the waits that can now be answered. Called in each turn, before the open batch goes to the writer.
    func serveWaits(in engine: Engine)

    /// Hands the work that has gathered to a worker. Called at the end of each turn.
    func startWork(in engine: Engine)

    /// Drops what rested on events that a failed batch has undone.
    func didRollBack(in engine: Engine)

    /// Drops what a restart would drop. Called when a cluster's node starts or stops leading.
    func roleDidChange(in engine: Engine)
}

extension Feature {
    var waits: WaitList? { nil }

    func hasDeadlines(in engine: Engine) -> Bool { false }

    func tick(in engine: Engine) {}

    func serveWaits(in engine: Engine) {}

    func startWork(in engine: Engine) {}

    func didRollBack(in engine: Engine) {}

    func roleDidChange(in engine: Engine) {}
}
