#if Gateway
    import CMicroHTTPD
    import Posix
    import Synchronization

    /// Runs libmicrohttpd, and the tasks that its connections wait for, on the one thread that calls `runOnce`.
    ///
    /// Handing each request to another thread and back would cost more than answering it does.
    final class EventLoop: TaskExecutor {
        private let jobs = Mutex<[UnownedJob]>([])
        private let wakeUp: EventFD
        private let suspendedCount = Atomic(0)

        init() throws(SystemError) { wakeUp = try EventFD() }

        /// libmicrohttpd must not be stopped while this is true.
        var hasSuspendedConnections: Bool { suspendedCount.load(ordering: .relaxed) > 0 }

        /// Makes libmicrohttpd leave the connection alone, and keep it open, until `work` has returned.
        @discardableResult
        func suspend(_ connection: OpaquePointer?, during work: @escaping @Sendable () async -> Void) -> Task<
            Void, Never
        > {
            // The task runs on this same thread, so no other thread uses the pointer.
            nonisolated(unsafe) let connection = connection
            MHD_suspend_connection(connection)
            suspendedCount.add(1, ordering: .relaxed)
            return Task(executorPreference: self) { [self] in
                await work()
                MHD_resume_connection(connection)
                suspendedCount.subtract(1, ordering: .relaxed)
            }
        }

        func enqueue(_ job: consuming ExecutorJob) {
            let job = UnownedJob(job)
            let isFirst = jobs.withLock { jobs in
                jobs.append(job)
                return jobs.count == 1
            }
            if isFirst { wakeUp.signal() }
        }

        /// Makes `runOnce` return without waiting. Any thread may call it.
        func interrupt() { wakeUp.signal() }

        /// Waits up to a second for something to do, and does it.
        func runOnce(_ daemons: [OpaquePointer]) {
            let descriptors = [wakeUp.descriptor] + daemons.map(http_descriptor)
            let milliseconds = daemons.reduce(1000) { http_wait_milliseconds($1, $0) }
            let readable = waitForInput(onAnyOf: descriptors, milliseconds: milliseconds)
            if readable.contains(wakeUp.descriptor) {
                wakeUp.wait()
                let readyJobs = jobs.withLock { exchange(&$0, with: []) }
                for job in readyJobs { job.runSynchronously(on: asUnownedTaskExecutor()) }
            }
            for daemon in daemons { MHD_run(daemon) }
        }
    }
#endif
