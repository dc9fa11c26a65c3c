import Posix

/// The daemon is built to serve 2,000 connections to each of its two sockets, besides its own files.
private let fewestDescriptors = 8192

/// Sets the process up to run as a daemon. Call it before any thread is started.
func prepareProcess() throws(SystemError) {
    LocalTime.prepareToChangeZone()
    // Neither a closed log nor a reload during replay is a reason to die.
    ignoreBrokenPipes()
    SignalQueue.deferHangUp()
    // Whoever can write to the socket is staff, so it is never open to all.
    ThisProcess.closeNewFilesToOthers()
    // A batch's buffers then stay with the process, and a segment's go back to the kernel.
    ThisProcess.fixAllocatorThresholds(at: 4 << 20)
    try Log.stopWaitingForReader()

    if let limit = ThisProcess.raiseDescriptorLimit(), limit < fewestDescriptors {
        Log.warning(
            "only \(limit) descriptors may be open, and libzmq aborts if callers use them up; "
                + "raise the hard limit (ulimit -Hn, or LimitNOFILE) to \(fewestDescriptors) or more")
    }
}
