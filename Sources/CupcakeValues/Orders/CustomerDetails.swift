import JSON

/// Everything personal in an order: the value of each text field of `OrderField`.
///
/// All text stands in one buffer, so that it goes from a request to its record and its reply without becoming strings.
package struct CustomerDetails: Equatable, Sendable {
    /// What stands before each field's UTF-8.
    private struct Header: BitwiseCopyable {
        let field: UInt32
        let length: UInt32
    }

    private static let usualSize = 200
    private static let alwaysWritten: UInt64 = OrderField.textFields.filter(\.rule.isAlwaysWritten)
        .reduce(0) { $0 | 1 << $1.field.rawValue }

    private var bytes: [UInt8] = []
    /// One bit for each field that has text.
    private var present: UInt64 = 0

    package init() {}

    package func has(_ field: OrderField) -> Bool { present & (1 << field.rawValue) != 0 }

    /// Nil where the order has no such text. Empty text is never stored.
    package subscript(field: OrderField) -> String? {
        get { range(of: field).map { String(decoding: bytes[$0], as: UTF8.self) } }
        set {
            var text = newValue ?? ""
            text.withUTF8 { set(field, utf8: $0) }
        }
    }

    package mutating func set(_ field: OrderField, utf8 text: Bytes) {
        if let old = range(of: field) {
            bytes.removeSubrange(old.lowerBound - MemoryLayout<Header>.size..<old.upperBound)
            present &= ~(1 << field.rawValue)
        }
        guard !text.isEmpty else { return }
        if bytes.isEmpty { bytes.reserveCapacity(Self.usualSize) }
        let header = Header(field: UInt32(field.rawValue), length: UInt32(text.count))
        bytes.append(addingCapacity: MemoryLayout<Header>.size + text.count) { room in
            room.withUnsafeMutableBufferPointer { room, count in
                UnsafeMutableRawBufferPointer(room).storeBytes(of: header, as: Header.self)
                count = room[MemoryLayout<Header>.size...].initialize(fromContentsOf: text)
            }
        }
        present |= 1 << field.rawValue
    }

    package static func == (left: CustomerDetails, right: CustomerDetails) -> Bool {
        OrderField.textFields.allSatisfy { left[$0.field] == right[$0.field] }
    }

    /// Reads the members of an order.
    package init(json: JSON) {
        for (field, _) in OrderField.textFields {
            guard let value = json[field.definition.key], value.kind == .string else { continue }
            value.withUTF8 { set(field, utf8: $0) }
        }
    }

    package func writeMembers(to writer: inout JSONWriter) {
        bytes.withUnsafeBufferPointer { bytes in
            // Each turn takes the lowest bit that is left, so the fields come in the order of their table.
            var left = present | Self.alwaysWritten
            while let field = OrderField(rawValue: left.trailingZeroBitCount) {
                left &= left - 1
                writer.key(field.definition.key)
                writer.value(utf8: Bytes(rebasing: bytes[range(of: field) ?? 0..<0]))
            }
        }
    }

    private func range(of field: OrderField) -> Range<Int>? {
        guard has(field) else { return nil }
        var end = 0
        while true {
            let header = bytes.withUnsafeBytes { $0.loadUnaligned(fromByteOffset: end, as: Header.self) }
            let start = end + MemoryLayout<Header>.size
            end = start + Int(header.length)
            if header.field == field.rawValue { return start..<end }
        }
    }
}
