extension Order {
    /// The postal code with its country's usual spaces and dashes, such as `SW1A 1AA` for a `zip` of `SW1A1AA`.
    ///
    /// It is the same as `zip` if the order has no country. Use it for display only: `zip` is what the shop stores.
    public var displayZip: String {
        country.flatMap(Region.init)?.usualSpelling(ofZip: zip) ?? zip
    }
}
