/// Keeps each turn of the socket thread short, however much the reads ask for.
///
/// A read's time is measured by the bytes of its request and its reply. Once a turn has spent its budget, further reads
/// are put off, and later turns serve them in rotation. Changes are never put off.
final class ReadPacer {
    static let bytesPerTurn = 256 << 10
    /// Added to the charge of a read that is put off, which bounds the work that one connection can queue.
    private static let queuedWorkBytes = 16 << 10

    private var putOff = Rotation<PendingRequest>()
    private var spentBytes = 0
    private var beingServed: PendingRequest?

    var hasReads: Bool { !putOff.isEmpty }

    /// Either calls `handle`, which returns the bytes that the read cost, or keeps the read for `serve`.
    func pace(_ request: PendingRequest, _ handle: () -> Int) {
        if request === beingServed || putOff.isEmpty && spentBytes < Self.bytesPerTurn {
            spentBytes += handle()
        } else {
            request.charge?.bytes += Self.queuedWorkBytes
            putOff.append(request, for: request.requester)
        }
    }

    /// Ends a turn. Passes on the reads that were put off, for as long as the budget lasts.
    func serve(_ dispatch: (PendingRequest) -> Void) {
        while spentBytes < Self.bytesPerTurn, let request = putOff.next() {
            beingServed = request
            dispatch(request)
        }
        beingServed = nil
        spentBytes = 0
    }

    func removeAll(_ refuse: (PendingRequest) -> Void) {
        while let request = putOff.next() { refuse(request) }
    }
}
