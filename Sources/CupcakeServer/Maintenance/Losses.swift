import CupcakeCore
import Journal

/// What damage has cost, as far as the records around it can tell.
struct Losses {
    /// More orders than a segment can hold, even with the longest batch running past its usual size.
    static let mostOrdersInSegment = 200_000

    /// The damaged segments' numbers, and a description of each damaged place.
    var segments: [Int] = []
    var places: [String] = []
    /// The numbers of the orders that are certainly lost.
    var lost: [ClosedRange<Int>] = []
    /// Numbers that damaged records may have had. No order follows directly, so it is not known whether they were used.
    var doubtful: [ClosedRange<Int>] = []
    /// By order number, the names of the events that can still be made out in the damaged bytes.
    var legibleEvents: [Int: Set<String>] = [:]
    var lastNumber = 0
    /// Records that are missing since the last order. Each may have been another.
    private var missingRecords = 0
    /// Damaged segments that no record follows, so that sequence numbers cannot show how much is missing.
    private var uncountedSegments = 0
    private var isAfterDamage = false
    private var isAfterGap = false
    private var nextSequence = 1

    mutating func add(_ segment: Segment, on disk: any Disk) throws(JournalError) {
        var damage = segment.damage[...]
        if !damage.isEmpty { segments.append(segment.number) }
        places += damage.map(\.description)
        for piece in damage.flatMap({ TextPiece.all(in: Array(segment.bytes[$0.range])) }) where piece.record == nil {
            guard let number = piece.orderNumbers.first else { continue }
            legibleEvents[number, default: []].insert(piece.eventName ?? "")
        }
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

    /// The highest number that may have been given out. Nil if an order follows the last damage, and so shows it.
    func highestPossible(by marker: EndMarker?) -> Int? {
        isAfterDamage ? min(lastNumber + missingRecords + unseenRecords(by: marker), OrderBook.highestNumber) : nil
    }

    /// The highest sequence number that a record may have had.
    func highestSequence(by marker: EndMarker?) -> Int { nextSequence - 1 + unseenRecords(by: marker) }

    /// How many records may have followed the last one that is left.
    private func unseenRecords(by marker: EndMarker?) -> Int {
        var unseen = uncountedSegments * Self.mostOrdersInSegment
        if let marker, marker.isClosed, marker.sequence >= nextSequence {
            unseen = min(unseen, marker.sequence - nextSequence + 1)
        }
        return unseen
    }
}
