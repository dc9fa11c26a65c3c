import CupcakeCore
import Journal
import Posix

/// What damage has cost, as far as the records around it can tell.
private struct Losses {
    /// More than fit in a segment, with the longest batch beyond its end.
    static let mostOrdersInSegment = 200_000

    var segments: [Int] = []
    var places: [String] = []
    var lost: [ClosedRange<Int>] = []
    /// Numbers that damaged records may have had, where no order follows them to settle it.
    var doubtful: [ClosedRange<Int>] = []
    var mentioned: Set<Int> = []
    var lastNumber = 0
    /// Records that are missing since the last order. Each may have been another.
    private var missingRecords = 0
    /// Segments whose end is missing, with no record after them to count by.
    private var uncountedSegments = 0
    private var isAfterDamage = false
    private var isAfterGap = false
    private var nextSequence = 1

    mutating func add(_ segment: Segment, on disk: any Disk) throws(JournalError) {
        var damage = segment.damage[...]
        if !damage.isEmpty { segments.append(segment.number) }
        places += damage.map(\.description)
        for fault in damage { mentioned.formUnion(Maintenance.numbers(in: Array(segment.bytes[fault.range]))) }
        try segment.forEachEvent(on: disk) { record, event in
            while let fault = damage.first, fault.range.lowerBound <= record.range.lowerBound {
                isAfterDamage = true
                isAfterGap = false
                damage.removeFirst()
            }
            // The numbers that an earlier restore or repair passed over are not missing now.
            if !isAfterGap { missingRecords += record.sequence - nextSequence }
            isAfterGap = record.isGap
            nextSequence = record.sequence + (record.isGap ? 0 : 1)
            if !record.isGap { uncountedSegments = 0 }
            guard let number = event.flatMap(Self.lastNumber), number > lastNumber else { return }
            if isAfterDamage, case .order(.skipped) = event {
                // The numbers that a restore or a repair passed over were not in this journal to be lost.
                if missingRecords > 0 { doubtful.append(lastNumber + 1...min(number, lastNumber + missingRecords)) }
            } else if isAfterDamage, number > lastNumber + 1 {
                lost.append(lastNumber + 1...number - 1)
            }
            lastNumber = number
            missingRecords = 0
            isAfterDamage = false
        }
        guard !damage.isEmpty else { return }
        isAfterDamage = true
        uncountedSegments += 1
    }

    /// The highest order number that an event uses up.
    private static func lastNumber(of event: Event) -> Int? {
        switch event {
        case .order(.placed(let placement)): placement.order.number
        case .order(.skipped(let number)): number
        default: nil
        }
    }

    /// The highest number that may have been given out, where no later order settles it.
    func highestPossible(by marker: Marker?) -> Int? {
        isAfterDamage ? min(lastNumber + missingRecords + unseenRecords(by: marker), OrderBook.highestNumber) : nil
    }

    /// The highest sequence number that a record may have had.
    func highestSequence(by marker: Marker?) -> Int { nextSequence - 1 + unseenRecords(by: marker) }

    /// How many records may have followed the last one that is left.
    private func unseenRecords(by marker: Marker?) -> Int {
        var unseen = uncountedSegments * Self.mostOrdersInSegment
        if let marker, marker.isClosed, marker.sequence >= nextSequence {
            unseen = min(unseen, marker.sequence - nextSequence + 1)
        }
        return unseen
    }
}

extension Maintenance {
    package func repair() throws -> [String] {
        try requireNoCluster()
        var losses = Losses()
        var scanner = try scanner()
        while let segment = try scanner.next() { try losses.add(segment, on: disk) }
        guard let lastDamaged = losses.segments.last else { return ["\(disk.location) is sound; nothing was changed."] }

        let highest = try losses.highestPossible(by: scanner.marker).map {
            max($0, try highestNumber(under: [OrderFolder.name, Layout.setAside]))
        }
        let highestSequence = losses.highestSequence(by: scanner.marker)
        let skip = highest.flatMap { $0 > losses.lastNumber ? $0 : nil }
        // An order whose change is lost goes back to its earlier status, and so must its file.
        try unlessMissing { () throws(SystemError) in
            try disk.remove(OrderFolder.cursorFile)
            try disk.syncDirectory(OrderFolder.name)
        }
        var kept: [String] = []
        scanner = try self.scanner()
        while let segment = try scanner.next() {
            guard !segment.damage.isEmpty else { continue }
            let payload = segment.number == lastDamaged ? skip.map { Payload(.order(.skipped(through: $0))) } : nil
            kept += try segment.mend(on: disk, payload: payload).map { "The damaged bytes are in \($0)." }
        }
        try Self.skipSequenceNumbers(through: highestSequence, on: disk)
        return losses.places + kept + report(losses, skippingThrough: skip) + (try verify())
    }

    private func report(_ losses: Losses, skippingThrough skip: Int?) -> [String] {
        func spelled(_ ranges: [ClosedRange<Int>]) -> String {
            ranges.map { $0.count == 1 ? "\($0.lowerBound)" : "\($0.lowerBound) to \($0.upperBound)" }
                .joined(separator: ", ")
        }
        let doubtful = losses.doubtful + (skip.map { [losses.lastNumber + 1...$0] } ?? [])
        let gone = losses.lost + doubtful
        let changed = losses.mentioned.sorted()
            .filter { number in number <= losses.lastNumber && !gone.contains { $0.contains(number) } }
        var lines: [String] = []
        if !losses.lost.isEmpty { lines.append("Orders that are lost: \(spelled(losses.lost)).") }
        if !doubtful.isEmpty { lines.append("Orders that may be lost: \(spelled(doubtful)).") }
        if let skip { lines.append("The next order is number \(skip + 1).") }
        if !lines.isEmpty { lines.append("Look for their files under \(disk.location)/\(OrderFolder.name).") }
        if !changed.isEmpty {
            lines.append("Orders that may have gone back to an earlier status: \(spelled(changed.map { $0...$0 })).")
        }
        return lines + ["A lost record may also have been a change to a status, the stock, a favorite or a sandwich."]
    }
}
