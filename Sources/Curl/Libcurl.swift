#if Notifier
    import CCurl
    import Posix

    /// The only code that calls libcurl. An instance is one handle, with its connection.
    ///
    /// It is `Sendable` because `Connections` lends it to one transfer at a time.
    package final class Libcurl: @unchecked Sendable {
        /// RFC 5321's longest wait, for the reply to a message's end. To stop sooner would send the message twice.
        private static let mailReplySeconds = 600
        private static let largestBody = 16 << 20

        private let handle = curl_easy_init()

        // These belong to the transfer that is under way.
        private var lists: [UnsafeMutablePointer<curl_slist>?] = []
        /// The first failure to set an option. A transfer must not run without one, since it may be what demands TLS.
        private var failure: CURLcode?
        private var unsent: ArraySlice<UInt8> = []
        private var outcome = Outcome()

        deinit { curl_easy_cleanup(handle) }

        /// Call it once, before any thread starts. It returns false in a build without libcurl.
        package static func start() -> Bool {
            // libcurl reads a host name with accents in the locale's encoding.
            ThisProcess.useUTF8()
            curl_global_init(Int(CURL_GLOBAL_SSL))
            return true
        }

        package static func parse(_ text: String) -> ServerURL? {
            guard !text.utf8.contains(0) else { return nil }
            let url = curl_url()
            defer { curl_url_cleanup(url) }
            func part(_ part: CURLUPart, flags: Int32 = 0) -> String? {
                var bytes: UnsafeMutablePointer<CChar>?
                defer { curl_free(bytes) }
                guard curl_url_get(url, part, &bytes, UInt32(flags)) == CURLUE_OK, let bytes else { return nil }
                return String(cString: bytes)
            }
            guard curl_url_set(url, CURLUPART_URL, text, 0) == CURLUE_OK, let scheme = part(CURLUPART_SCHEME),
                let host = part(CURLUPART_HOST, flags: CURLU_PUNYCODE)
            else { return nil }
            return ServerURL(
                text: text, scheme: scheme, host: host,
                hasCredentials: part(CURLUPART_USER) != nil || part(CURLUPART_PASSWORD) != nil,
                hasPath: part(CURLUPART_PATH) != "/")
        }

        func perform(_ transfer: Transfer, with server: Server) -> Outcome {
            defer {
                curl_easy_reset(handle)
                exchange(&lists, with: []).forEach(curl_slist_free_all)
            }
            (failure, outcome) = (nil, Outcome())
            set(CURLOPT_URL, server.url.text)
            set(CURLOPT_NOSIGNAL, 1)
            // A proxy from the environment would be sent, perhaps unencrypted, what was never to leave this machine.
            if server.url.isLoopback { set(CURLOPT_PROXY, "") }
            if let caFile = server.caFile {
                set(CURLOPT_CAINFO, caFile)
                check(set_pointer(handle, CURLOPT_CAPATH, nil))
            }
            // By default libcurl prints a response's body.
            check(set_data_callback(handle, CURLOPT_WRITEFUNCTION) { _, size, count, _ in size * count })
            switch transfer {
            case .post(let body, let headers):
                set(CURLOPT_TIMEOUT, server.timeoutSeconds)
                set(CURLOPT_COPYPOSTFIELDS, body)
                set(CURLOPT_HTTPHEADER, headers)
            case .call(let path, let body, let headers, _):
                set(CURLOPT_URL, server.url.appending(path))
                set(CURLOPT_TIMEOUT, server.timeoutSeconds)
                if let body { set(CURLOPT_COPYPOSTFIELDS, body) }
                set(CURLOPT_HTTPHEADER, headers)
                keepBody()
            case .mail(let message, let sender, let recipient, let session):
                open(session, with: server)
                set(CURLOPT_MAIL_FROM, "<\(sender)>")
                set(CURLOPT_MAIL_RCPT, ["<\(recipient)>"])
                upload(message)
            }
            let code = failure ?? curl_easy_perform(handle)
            outcome.error = code == CURLE_OK ? nil : String(cString: curl_easy_strerror(code))
            outcome.status = response_code(handle)
            outcome.retryAfterSeconds = retry_after_seconds(handle)
            if case .call(_, _, _, let name) = transfer {
                outcome.wantedHeader = response_header(handle, name).map(String.init(cString:))
            }
            return exchange(&outcome, with: Outcome())
        }

        /// A body that is too large makes the transfer fail.
        private func keepBody() {
            check(set_pointer(handle, CURLOPT_WRITEDATA, Unmanaged.passUnretained(self).toOpaque()))
            check(
                set_data_callback(handle, CURLOPT_WRITEFUNCTION) { bytes, size, count, pointer in
                    guard let curl = Libcurl.at(pointer), curl.outcome.body.count < Libcurl.largestBody else {
                        return 0
                    }
                    curl.outcome.body += UnsafeRawBufferPointer(start: bytes, count: size * count)
                    return size * count
                })
        }

        private func open(_ session: SMTPSession, with server: Server) {
            // libcurl greets with the URL's path, or else with the machine's short name, which many servers refuse.
            if !server.url.hasPath { set(CURLOPT_URL, server.url.appending(session.domain)) }
            set(CURLOPT_CONNECTTIMEOUT, server.timeoutSeconds)
            set(CURLOPT_SERVER_RESPONSE_TIMEOUT, Self.mailReplySeconds)
            set(CURLOPT_TIMEOUT, server.timeoutSeconds + 4 * Self.mailReplySeconds)
            if session.requiresTLS { set(CURLOPT_USE_SSL, Int(CURLUSESSL_ALL.rawValue)) }
            guard let login = session.login else { return }
            set(CURLOPT_USERNAME, login.user)
            set(CURLOPT_PASSWORD, login.password)
            // Left to choose, libcurl tries only the method that it likes best, though GSSAPI has no use for a password.
            set(CURLOPT_LOGIN_OPTIONS, "AUTH=PLAIN;AUTH=LOGIN")
        }

        /// Gives libcurl the message, and has it report the commands and replies.
        private func upload(_ message: String) {
            unsent = ArraySlice(message.utf8)
            let pointer = Unmanaged.passUnretained(self).toOpaque()
            set(CURLOPT_UPLOAD, 1)
            check(set_pointer(handle, CURLOPT_READDATA, pointer))
            check(
                set_data_callback(handle, CURLOPT_READFUNCTION) { buffer, size, count, pointer in
                    Libcurl.at(pointer)?.fill(UnsafeMutableRawBufferPointer(start: buffer, count: size * count)) ?? 0
                })
            // With a debug callback, "verbose" prints nothing.
            set(CURLOPT_VERBOSE, 1)
            check(set_pointer(handle, CURLOPT_DEBUGDATA, pointer))
            check(
                set_debug_callback(handle) { _, kind, bytes, count, pointer in
                    let line = String(decoding: UnsafeRawBufferPointer(start: bytes, count: count), as: UTF8.self)
                    if kind == CURLINFO_HEADER_OUT { Libcurl.at(pointer)?.outcome.conversation.note(command: line) }
                    if kind == CURLINFO_HEADER_IN { Libcurl.at(pointer)?.outcome.conversation.note(reply: line) }
                    return 0
                })
        }

        private static func at(_ pointer: UnsafeMutableRawPointer?) -> Libcurl? {
            pointer.map { Unmanaged.fromOpaque($0).takeUnretainedValue() }
        }

        private func fill(_ buffer: UnsafeMutableRawBufferPointer) -> Int {
            let piece = unsent.prefix(buffer.count)
            buffer.copyBytes(from: piece)
            unsent = unsent.dropFirst(piece.count)
            return piece.count
        }

        private func check(_ code: CURLcode) { if code != CURLE_OK, failure == nil { failure = code } }

        private func set(_ option: CURLoption, _ number: Int) { check(set_number(handle, option, number)) }

        /// libcurl copies the text.
        private func set(_ option: CURLoption, _ text: String) { check(set_pointer(handle, option, text)) }

        private func set(_ option: CURLoption, _ texts: [String]) {
            let list = texts.reduce(nil) { curl_slist_append($0, $1) }
            lists.append(list)
            check(set_pointer(handle, option, list))
        }
    }
#else
    /// What a build without the trait `Notifier` has in place of libcurl.
    package final class Libcurl: Sendable {
        package static func start() -> Bool { false }

        package static func parse(_ text: String) -> ServerURL? { nil }

        func perform(_ transfer: Transfer, with server: Server) -> Outcome {
            Outcome(error: "this build has no libcurl")
        }
    }
#endif
