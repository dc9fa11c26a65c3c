/// Loops for an order's items. A `for` loop or a `map` copies each element, and so counts each of an item's eight
/// references up and down again. These lend it instead, which `ContiguousArray` can do and `Array` cannot.
extension Array {
    @inlinable @inline(__always)
    package func lendEach(_ body: (Element) -> Void) {
        let elements = ContiguousArray(self)
        for index in elements.indices { body(elements[index]) }
    }

    @inlinable @inline(__always)
    package func lendingMap<Mapped>(_ transform: (Element) -> Mapped) -> [Mapped] {
        let elements = ContiguousArray(self)
        return elements.indices.map { transform(elements[$0]) }
    }
}
