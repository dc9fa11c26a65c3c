import Curl

/// The options that turn cards on.
struct CardOptions {
    let keyFile: String
    let publicURL: String
    let stripeURL: String

    /// Reads the key and the addresses, and contacts nobody. The shop's address comes back with a slash at its end.
    func read() throws(StartError) -> (stripe: Stripe, publicURL: String) {
        guard Libcurl.start() else {
            throw StartError(description: "this build cannot take cards; use make, or add the trait Notifier")
        }
        let key = try StripeKey(file: keyFile)
        guard let shop = Self.url(publicURL) else {
            let rule = "the address of the shop's first page, such as https://shop.example.com, without ?, # or a user"
            throw StartError(description: "--public-url must be \(rule)")
        }
        guard let api = Self.url(stripeURL), api.scheme == "https" || api.isLoopback else {
            throw StartError(description: "--stripe-url must begin with https://, or with http:// on this machine")
        }
        return (Stripe(connection: StripeConnection(key: key, url: api)), shop.appending(""))
    }

    private static func url(_ text: String) -> ServerURL? {
        guard text.utf8.count <= 400, let url = Libcurl.parse(text), ["http", "https"].contains(url.scheme) else {
            return nil
        }
        return url.hasCredentials || url.hasQueryOrFragment ? nil : url
    }
}
