/// Bytes that libzmq can send without copying them.
package final class Frame {
    package let bytes: UnsafeBufferPointer<UInt8>
    /// Released with the frame: once libzmq has passed the bytes on or dropped them, which may be on any thread.
    package var attachment: AnyObject?

    package init(copying source: UnsafeBufferPointer<UInt8>) {
        let copy = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: source.count)
        UnsafeMutableRawBufferPointer(copy).copyMemory(from: UnsafeRawBufferPointer(source))
        bytes = UnsafeBufferPointer(copy)
    }

    deinit { bytes.deallocate() }
}
