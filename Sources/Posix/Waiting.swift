import Glibc

/// Waits until a descriptor can be read, or if asked written. Returns false if the time runs out first.
package func waitForInput(on descriptor: Int32, orRoomToWrite: Bool, milliseconds: Int) throws(SystemError) -> Bool {
    var item = pollfd(fd: descriptor, events: Int16(POLLIN | (orRoomToWrite ? POLLOUT : 0)), revents: 0)
    return try systemCall("wait for a socket") { poll(&item, 1, Int32(clamping: max(milliseconds, 0))) } > 0
}

/// Waits until some of the descriptors can be read, and returns those. Returns none if the time runs out first.
package func waitForInput(onAnyOf descriptors: [Int32], milliseconds: Int32) -> [Int32] {
    var items = descriptors.map { pollfd(fd: $0, events: Int16(POLLIN), revents: 0) }
    poll(&items, nfds_t(items.count), milliseconds)
    return items.filter { $0.revents != 0 }.map(\.fd)
}
