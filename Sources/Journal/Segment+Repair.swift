import Posix

extension Segment {
    /// Sets the damaged bytes aside and writes the segment again, with a gap record in place of each run of them.
    /// The last gap record also holds `payload`, so both are written in one step. Returns the paths of what was set aside.
    package func mend(on disk: any Disk, payload: Payload?) throws(SystemError) -> [String] {
        var text: [UInt8] = []
        var kept: [String] = []
        var offset = 0
        for (index, fault) in damage.enumerated() {
            if !fault.range.isEmpty { kept.append(try disk.setAside(bytes[fault.range], as: "damaged")) }
            text += bytes[offset..<fault.range.lowerBound]
            var gap = Record.gap
            if let payload, index == damage.count - 1 {
                gap = Payload(gap.object.dropLast() + ",".utf8 + payload.object.dropFirst(), format: payload.format)
            }
            text += Record.line(gap, sequence: fault.sequence, batch: fault.sequence)
            offset = fault.range.upperBound
        }
        try disk.makeDirectory(Layout.journal)
        try disk.replace(Layout.segment(number), with: text + bytes[offset...])
        return kept
    }
}
