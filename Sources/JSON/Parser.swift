/// Checks the whole text in one pass and notes where each value stands.
struct Parser {
    private let text: Bytes
    private let lenient: Bool
    private var offset = 0
    private var nodes: [JSON.Node] = []

    init(text: Bytes, lenient: Bool) {
        self.text = text
        self.lenient = lenient
    }

    mutating func parse() throws(JSONError) -> [JSON.Node] {
        guard text.count < Int32.max else { throw failure(.tooLong) }
        nodes.reserveCapacity(60)
        try value(depth: 0)
        try skipSpace()
        guard offset == text.count else { throw failure(.expected("nothing more")) }
        return nodes
    }

    /// The next byte. NUL stands for the end, since it is valid nowhere in JSON.
    @inline(__always)
    private var current: UInt8 { offset < text.count ? text[offset] : 0 }

    @inline(__always)
    private mutating func take(_ character: Unicode.Scalar) -> Bool {
        guard current == character.value else { return false }
        offset &+= 1
        return true
    }

    private func failure(_ problem: JSONError.Problem) -> JSONError {
        JSONError(problem: problem, offset: offset)
    }

    @discardableResult @inline(__always)
    private mutating func add(_ kind: JSON.Kind, from start: Int, hasEscapes: Bool = false) -> JSON.Node {
        // `parse` has seen to it that these fit.
        let (start, end) = (UInt32(truncatingIfNeeded: start), UInt32(truncatingIfNeeded: offset))
        let next = UInt32(truncatingIfNeeded: nodes.count &+ 1)
        let node = JSON.Node(start: start, end: end, next: next, kind: kind, hasEscapes: hasEscapes)
        nodes.append(node)
        return node
    }

    @inline(__always)
    private mutating func value(depth: Int) throws(JSONError) {
        try skipSpace()
        switch Unicode.Scalar(current) {
        case "\"": _ = try string()
        case "{": try container(.object, closer: "}", depth: depth + 1)
        case "[": try container(.array, closer: "]", depth: depth + 1)
        case "t": try literal("true", .bool)
        case "f": try literal("false", .bool)
        case "n": try literal("null", .null)
        default: try number()
        }
    }

    private mutating func container(_ kind: JSON.Kind, closer: Unicode.Scalar, depth: Int) throws(JSONError) {
        guard depth <= JSONError.maximumDepth else { throw failure(.tooDeep) }
        let index = nodes.count
        add(kind, from: offset)
        offset += 1
        try skipSpace()
        var keys = KeySet(first: index + 1)
        while !take(closer) {
            if kind == .object { try key(among: &keys) }
            try value(depth: depth)
            try skipSpace()
            if take(closer) { break }
            guard take(",") else { throw failure(.expected("a comma or \(closer)")) }
            try skipSpace()
            guard lenient || current != closer.value else { throw failure(.expected("a value after the comma")) }
        }
        nodes[index].end = UInt32(offset)
        nodes[index].next = UInt32(nodes.count)
    }

    @inline(__always)
    private mutating func key(among keys: inout KeySet) throws(JSONError) {
        guard current == UInt8(ascii: "\"") else { throw failure(.expected("a key in double quotes")) }
        let start = offset
        let isNew = try string().withContent(in: text) { keys.insert($0, lastOf: nodes, in: text) }
        guard isNew else { throw JSONError(problem: .duplicateKey, offset: start) }
        try skipSpace()
        guard take(":") else { throw failure(.expected("a colon")) }
    }

    @inline(__always)
    private mutating func literal(_ word: StaticString, _ kind: JSON.Kind) throws(JSONError) {
        let start = offset
        for index in 0..<word.utf8CodeUnitCount {
            guard take(Unicode.Scalar(word.utf8Start[index])) else { throw failure(.expected("\(word)")) }
        }
        add(kind, from: start)
    }

    private mutating func number() throws(JSONError) {
        let start = offset
        let isNegative = take("-")
        guard take("0") || digits() else { throw failure(.expected(isNegative ? "a digit" : "a value")) }
        if take("."), !digits() { throw failure(.expected("a digit")) }
        if take("e") || take("E") {
            _ = take("+") || take("-")
            guard digits() else { throw failure(.expected("a digit")) }
        }
        add(.number, from: start)
    }

    private mutating func digits() -> Bool {
        let start = offset
        while current &- UInt8(ascii: "0") < 10 { offset += 1 }
        return offset > start
    }

    @inline(__always)
    private mutating func string() throws(JSONError) -> JSON.Node {
        let start = offset
        offset = text.endOfPlainText(from: start &+ 1)
        return take("\"") ? add(.string, from: start) : try restOfString(from: start)
    }

    private mutating func restOfString(from start: Int) throws(JSONError) -> JSON.Node {
        var hasEscapes = false
        while true {
            offset = text.endOfPlainText(from: offset)
            if take("\"") { return add(.string, from: start, hasEscapes: hasEscapes) }
            if current == UInt8(ascii: "\\") {
                hasEscapes = true
                offset = try escape(in: text, at: offset).end
            } else if current >= 0x7F {
                try encodedScalar()
            } else {
                throw failure(.expected("a closing quote, or an escape for the control character"))
            }
        }
    }

    private mutating func encodedScalar() throws(JSONError) {
        var bytes = text[offset...].makeIterator()
        var decoder = UTF8.ForwardParser()
        guard case .valid(let encoded) = decoder.parseScalar(from: &bytes) else { throw failure(.invalidUTF8) }
        offset += encoded.count
    }

    @inline(__always)
    private mutating func skipSpace() throws(JSONError) {
        if current <= 0x20 || current == UInt8(ascii: "/") { try skipSpaceAndComments() }
    }

    @inline(never)
    private mutating func skipSpaceAndComments() throws(JSONError) {
        while current == 0x20 || current == 0x0A || current == 0x0D || current == 0x09 { offset += 1 }
        if lenient { try skipComments() }
    }

    private mutating func skipComments() throws(JSONError) {
        while true {
            if take(" ") || take("\n") || take("\r") || take("\t") { continue }
            guard take("/") else { return }
            if take("/") {
                while offset < text.count, current != 0x0A, current != 0x0D { offset += 1 }
            } else if take("*") {
                while !text[offset...].starts(with: "*/".utf8) {
                    guard offset < text.count else { throw failure(.expected("the end of the comment")) }
                    offset += 1
                }
                offset += 2
            } else {
                throw failure(.expected("a comment"))
            }
        }
    }
}
