// Wrappers for libmicrohttpd's variadic functions, which Swift cannot call.
#include <microhttpd.h>

// Leaves a URL escaped. Swift splits the path first and unescapes it then, so that %2F stays within its segment.
static inline size_t http_keep_escapes(void *context, struct MHD_Connection *connection, char *text) {
    return __builtin_strlen(text);
}

static inline struct MHD_Daemon *http_start(
    int listener, unsigned connections, unsigned idle_seconds, void *context, MHD_AcceptPolicyCallback should_accept,
    MHD_NotifyConnectionCallback on_open_or_close, MHD_AccessHandlerCallback on_receive,
    MHD_RequestCompletedCallback on_response_sent) {
    return MHD_start_daemon(
        MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0,
        should_accept, context, on_receive, context,
        MHD_OPTION_LISTEN_SOCKET, listener,
        MHD_OPTION_CONNECTION_LIMIT, connections,
        MHD_OPTION_CONNECTION_TIMEOUT, idle_seconds,
        MHD_OPTION_UNESCAPE_CALLBACK, http_keep_escapes, NULL,
        MHD_OPTION_NOTIFY_CONNECTION, on_open_or_close, context,
        MHD_OPTION_NOTIFY_COMPLETED, on_response_sent, context,
        MHD_OPTION_END);
}

// Readable when MHD_run has something to do.
static inline int http_descriptor(struct MHD_Daemon *daemon) {
    return MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
}

// How long MHD_run can wait even without input, up to `most`.
static inline int http_wait_milliseconds(struct MHD_Daemon *daemon, int most) {
    MHD_UNSIGNED_LONG_LONG milliseconds;
    return MHD_get_timeout(daemon, &milliseconds) == MHD_YES && milliseconds < most ? milliseconds : most;
}

static inline int http_socket(struct MHD_Connection *connection) {
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}

static inline const struct sockaddr *http_peer(struct MHD_Connection *connection) {
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr;
}

static const ssize_t http_end_of_stream = MHD_CONTENT_READER_END_OF_STREAM;
