import CupcakeProtocol

extension CupcakeClient {
    /// The release that this library is part of, such as `2.0.0`. The daemon's own is in its `Greeting`.
    public static var version: String { productVersion }
}
