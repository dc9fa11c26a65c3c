import CCurl
import Dispatch
import SystemCalls

/// Prepares libcurl. Call it once, before any thread starts.
package func initializeCurl() {
    // libcurl reads a host name with accents in the locale's encoding.
    System.useUTF8()
    curl_global_init(Int(CURL_GLOBAL_SSL))
}

/// Why a transfer failed. The text is one of libcurl's fixed ones, so it holds no URL, address or password.
package struct TransferError: Error, CustomStringConvertible {
    package let description: String

    init(_ code: CURLcode) { description = String(cString: curl_easy_strerror(code)) }
}

/// Where a server is, and how it is to be reached.
package struct Server: Sendable {
    package let url: ServerURL
    /// The certificates to trust in place of the system's.
    package let caFile: String?
    /// How long one whole transfer may take.
    package let timeoutSeconds: Int

    package init(url: ServerURL, caFile: String?, timeoutSeconds: Int) {
        self.url = url
        self.caFile = caFile
        self.timeoutSeconds = timeoutSeconds
    }
}

/// A libcurl handle for one server. It keeps its connection open between transfers.
///
/// It is `Sendable` because the handle is used only on `queue`, which is serial.
final class Handle: @unchecked Sendable {
    private let server: Server
    private let handle = curl_easy_init()
    /// A transfer blocks its thread, so it must not run on the threads that Swift's tasks share.
    private let queue = DispatchQueue(label: "curl")

    init(for server: Server) { self.server = server }

    deinit { curl_easy_cleanup(handle) }

    /// Gives `body` a transfer that has only the server's options.
    func withTransfer<Value: Sendable>(_ body: @escaping @Sendable (Transfer) -> Value) async -> Value {
        await withCheckedContinuation { continuation in
            queue.async { continuation.resume(returning: body(Transfer(self.handle, to: self.server))) }
        }
    }
}

/// One use of a handle. It owns the lists that its options point to.
final class Transfer {
    let handle: UnsafeMutableRawPointer?
    private var lists: [UnsafeMutablePointer<curl_slist>?] = []
    /// The first failure to set an option. A transfer must not run without one, since it may be what demands TLS.
    private var failure: CURLcode?

    fileprivate init(_ handle: UnsafeMutableRawPointer?, to server: Server) {
        self.handle = handle
        set(CURLOPT_URL, server.url.text)
        set(CURLOPT_TIMEOUT, server.timeoutSeconds)
        set(CURLOPT_NOSIGNAL, 1)
        if let caFile = server.caFile {
            set(CURLOPT_CAINFO, caFile)
            check(set_pointer(handle, CURLOPT_CAPATH, nil))
        }
        // By default libcurl prints a response's body.
        check(set_data_callback(handle, CURLOPT_WRITEFUNCTION) { _, size, count, _ in size * count })
    }

    deinit {
        curl_easy_reset(handle)
        lists.forEach(curl_slist_free_all)
    }

    func check(_ code: CURLcode) { if code != CURLE_OK, failure == nil { failure = code } }

    func set(_ option: CURLoption, _ number: Int) { check(set_number(handle, option, number)) }

    /// libcurl copies the text.
    func set(_ option: CURLoption, _ text: String) { check(set_pointer(handle, option, text)) }

    func set(_ option: CURLoption, _ texts: [String]) {
        let list = texts.reduce(nil) { curl_slist_append($0, $1) }
        lists.append(list)
        check(set_pointer(handle, option, list))
    }

    /// Runs the transfer, and returns why it failed if it did.
    func perform() -> TransferError? {
        let code = failure ?? curl_easy_perform(handle)
        return code == CURLE_OK ? nil : TransferError(code)
    }
}
