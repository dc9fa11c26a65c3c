/// A change to a list of favorites that was made on a device, and is sent to the daemon later.
public struct DeviceChange: Equatable, Sendable {
    /// Its place among the device's changes, from 1.
    package let number: Int
    /// The resort's id.
    public let resort: String
    /// True to add the resort, false to remove it.
    public let isFavorite: Bool

    package init(number: Int, resort: String, isFavorite: Bool) {
        self.number = number
        self.resort = resort
        self.isFavorite = isFavorite
    }
}

/// A device's change that the daemon could not apply. It is not sent again.
public struct RefusedChange: Equatable, Sendable {
    /// The change.
    public let change: DeviceChange
    /// Why it could not be applied.
    public let refusal: Refusal

    package init(_ change: DeviceChange, refusal: Refusal) {
        self.change = change
        self.refusal = refusal
    }
}
