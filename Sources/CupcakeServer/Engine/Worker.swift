/// Does what may block, one job after another, somewhere other than the socket thread.
protocol Worker: AnyObject {
    /// `then` is called later, on the thread that called this.
    func run<Value: Sendable>(_ work: @escaping @Sendable () -> Value, then: @escaping (Value) -> Void)
}

/// One worker for each kind of job, so that no kind waits for another.
struct Workers {
    /// Appends batches to the log.
    let writer: any Worker
    /// Reads single orders.
    let lookups: any Worker
    /// Reads lists, histories, events, settings and unchecked segments, at a low priority.
    let slowReads: any Worker
    /// Erases orders, writes order files and checkpoints, and does the long work of signing in and changing settings.
    let housekeeping: any Worker
}
