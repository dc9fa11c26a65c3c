/// An array that grows a page at a time, so that growing never copies it and never doubles its memory.
@usableFromInline
package struct PagedArray<Element> {
    @inlinable static var pageSize: Int { 1 << 14 }

    @usableFromInline var pages: [[Element]] = []
    @usableFromInline var length = 0

    @inlinable package init() {}

    @inlinable package var count: Int { length }

    @inlinable package subscript(index: Int) -> Element {
        get { pages[index / Self.pageSize][index % Self.pageSize] }
        set { pages[index / Self.pageSize][index % Self.pageSize] = newValue }
    }

    @inlinable package mutating func append(_ element: Element) {
        if length == pages.count * Self.pageSize {
            pages.append([])
            pages[pages.count - 1].reserveCapacity(Self.pageSize)
        }
        pages[length / Self.pageSize].append(element)
        length += 1
    }

    /// Grows to `newCount`. Whole pages share one copy, so a long run costs next to nothing.
    @inlinable package mutating func fill(to newCount: Int, with element: Element) {
        while length < newCount, length < pages.count * Self.pageSize { append(element) }
        guard length < newCount else { return }
        let wholePages = (newCount - length) / Self.pageSize
        pages += repeatElement([Element](repeating: element, count: Self.pageSize), count: wholePages)
        length += wholePages * Self.pageSize
        while length < newCount { append(element) }
    }

    @inlinable package mutating func removeLast() {
        length -= 1
        pages[length / Self.pageSize].removeLast()
    }
}

extension PagedArray: Sendable where Element: Sendable {}
