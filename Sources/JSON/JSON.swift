@usableFromInline package typealias Bytes = UnsafeBufferPointer<UInt8>

/// One value in a parsed document. Nothing is copied out of the document until it is asked for.
///
/// What every order passes through is `@inlinable`, which spares other modules a call and a retain for each member.
@usableFromInline package struct JSON: Sendable {
    @usableFromInline package enum Kind: Sendable {
        case null, bool, number, string, array, object
    }

    /// Where a value stands in the text. A container's node is followed by those of its contents.
    @usableFromInline struct Node: Sendable {
        @usableFromInline var start: UInt32
        @usableFromInline var end: UInt32
        @usableFromInline var next: UInt32
        @usableFromInline var kind: Kind
        @usableFromInline var hasEscapes = false
    }

    @usableFromInline final class Document: Sendable {
        @usableFromInline let bytes: [UInt8]
        @usableFromInline let nodes: [Node]

        init(bytes: [UInt8], nodes: [Node]) {
            self.bytes = bytes
            self.nodes = nodes
        }
    }

    @usableFromInline let document: Document
    @usableFromInline let index: Int

    /// Parses RFC 8259 JSON. `lenient` also admits the comments and trailing commas that people leave in files.
    package init(parsing bytes: [UInt8], lenient: Bool = false) throws(JSONError) {
        let nodes = try bytes.withUnsafeBufferPointer { text throws(JSONError) in
            var parser = Parser(text: text, lenient: lenient)
            return try parser.parse()
        }
        self.init(document: Document(bytes: bytes, nodes: nodes), index: 0)
    }

    @inlinable init(document: Document, index: Int) {
        self.document = document
        self.index = index
    }

    @inlinable var node: Node { document.nodes[index] }

    @inlinable package var kind: Kind { node.kind }

    /// Where the value stands in the parsed text, quotes and brackets included.
    @inlinable package var range: Range<Int> { Int(node.start)..<Int(node.end) }

    /// The value exactly as it was written.
    package var source: ArraySlice<UInt8> { document.bytes[range] }

    @inlinable package var bool: Bool? {
        kind == .bool ? document.bytes[Int(node.start)] == UInt8(ascii: "t") : nil
    }

    /// A number's value if it is whole and fits, however it is written: `12`, `12.0` or `1.2e1`.
    package var int: Int? {
        guard kind == .number else { return nil }
        return document.bytes.withUnsafeBufferPointer { wholeNumber(Bytes(rebasing: $0[range])) }
    }

    package var string: String? {
        kind == .string ? withUTF8 { String(decoding: $0, as: UTF8.self) } : nil
    }

    /// Lends a string's text, unescaped, without making a `String` of it.
    @inlinable @inline(__always)
    package func withUTF8<Result>(_ body: (Bytes) -> Result) -> Result {
        document.bytes.withUnsafeBufferPointer { node.withContent(in: $0, body) }
    }

    /// An object's member. A `null` counts as absent.
    @inlinable package subscript(key: StaticString) -> JSON? {
        position(of: key).map { JSON(document: document, index: $0) }
    }

    @usableFromInline func position(of key: StaticString) -> Int? {
        guard kind == .object else { return nil }
        let nodes = document.nodes
        var position = index + 1
        while position < nodes[index].next {
            let length = nodes[position].end &- nodes[position].start &- 2
            if length == key.utf8CodeUnitCount || nodes[position].hasEscapes, hasKey(key, at: position) {
                return nodes[position + 1].kind == .null ? nil : position + 1
            }
            position = Int(nodes[position + 1].next)
        }
        return nil
    }

    @inline(never)
    private func hasKey(_ key: StaticString, at position: Int) -> Bool {
        JSON(document: document, index: position).withUTF8 {
            $0.elementsEqual(Bytes(start: key.utf8Start, count: key.utf8CodeUnitCount))
        }
    }

    /// An array's elements, or nil for any other value.
    package var array: [JSON]? {
        guard kind == .array else { return nil }
        var elements: [JSON] = []
        // Most lists are short, and growing an array from nothing allocates it three times.
        if index + 1 < node.next { elements.reserveCapacity(4) }
        var position = index + 1
        while position < node.next {
            elements.append(JSON(document: document, index: position))
            position = Int(document.nodes[position].next)
        }
        return elements
    }

    /// An object's members in the order written; none for any other value.
    @inlinable package var members: Members {
        Members(document: document, position: index + 1, end: kind == .object ? Int(node.next) : 0)
    }

    @usableFromInline package struct Members: Sequence, IteratorProtocol {
        @usableFromInline let document: Document
        @usableFromInline var position: Int
        @usableFromInline let end: Int

        @inlinable init(document: Document, position: Int, end: Int) {
            (self.document, self.position, self.end) = (document, position, end)
        }

        @inlinable package mutating func next() -> (key: JSON, value: JSON)? {
            guard position < end else { return nil }
            defer { position = Int(document.nodes[position + 1].next) }
            return (JSON(document: document, index: position), JSON(document: document, index: position + 1))
        }
    }
}

extension JSON.Node {
    @inlinable @inline(__always)
    func withContent<Result>(in text: Bytes, _ body: (Bytes) -> Result) -> Result {
        let quote = kind == .string ? 1 : 0
        let content = Bytes(
            start: text.baseAddress?.advanced(by: Int(start) + quote), count: Int(end - start) - 2 * quote)
        return hasEscapes ? unescape(content).withUnsafeBufferPointer(body) : body(content)
    }
}
