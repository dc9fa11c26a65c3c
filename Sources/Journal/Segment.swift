/// One file of the journal, as a scanner found it.
package struct Segment: Sendable {
    /// A place where records that were once synced are unreadable or missing.
    package struct Damage: Sendable {
        /// Empty where whole lines are gone.
        package let range: Range<Int>
        /// The record that should have stood there.
        let sequence: Int
        /// Names the file and the line.
        package let description: String
    }

    package let number: Int
    /// The number of the journal's newest segment.
    package let newestNumber: Int
    package let bytes: [UInt8]
    package internal(set) var records: [Record] = []
    package internal(set) var damage: [Damage] = []
    /// The length without the torn tail, which is a batch that was never finished and so never confirmed.
    package internal(set) var length: Int

    package var tornTail: ArraySlice<UInt8> { bytes[length...] }

    package func position(of record: Record) -> Position { Position(segment: number, offset: record.range.lowerBound) }

    /// Names the file and the line.
    package func place(of offset: Int, on disk: any Disk) -> String {
        "\(disk.location)/\(Layout.segment(number)) line \(1 + bytes[..<offset].count { $0 == 0x0A })"
    }
}

extension Segment {
    /// Reads and checks one segment by itself.
    package init(number: Int, on disk: any Disk) throws(JournalError) {
        var scanner = try JournalScanner(disk)
        scanner.skip(toSegment: number)
        guard let segment = try scanner.next() else {
            throw .damaged("\(disk.location)/\(Layout.segment(number)) is missing")
        }
        self = segment
    }
}
