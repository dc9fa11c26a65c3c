import Posix

extension Segment {
    /// Sets the damaged bytes aside and writes the segment again, with a gap record in place of each run of them.
    /// The last gap carries `payload`, which so takes effect together with the repair. Returns what was set aside.
    package func mend(on disk: any Disk, payload: [UInt8]?) throws(SystemError) -> [String] {
        var text: [UInt8] = []
        var kept: [String] = []
        var offset = 0
        for (index, fault) in damage.enumerated() {
            if !fault.range.isEmpty { kept.append(try disk.setAside(bytes[fault.range], as: "damaged")) }
            text += bytes[offset..<fault.range.lowerBound]
            var gap = Record.gap
            if let payload, index == damage.count - 1 {
                gap[gap.count - 1] = UInt8(ascii: ",")
                gap += payload.dropFirst()
            }
            Record.append(gap[...], sequence: fault.sequence, batch: fault.sequence, to: &text)
            offset = fault.range.upperBound
        }
        try disk.makeDirectory(Layout.journal)
        try disk.replace(Layout.segment(number), with: text + bytes[offset...])
        return kept
    }
}
