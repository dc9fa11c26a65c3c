import CupcakeClient
import Glibc
import HTTP

/// One line on standard error. Nothing about a visitor is ever logged.
func log(_ line: String) { _ = write(STDERR_FILENO, line + "\n", line.utf8.count + 1) }

func exit(_ code: Int32, _ message: String) -> Never {
    log("cupcake-web: \(message)")
    exit(code)
}

/// Holds the stop signals back for `sigtimedwait`. Threads inherit that, so it must come before any of them.
func blockStopSignals() -> sigset_t {
    var signals = sigset_t()
    sigemptyset(&signals)
    sigaddset(&signals, SIGTERM)
    sigaddset(&signals, SIGINT)
    pthread_sigmask(SIG_BLOCK, &signals, nil)
    return signals
}

/// The usual soft limit is less than the connections and their feeds can take.
func raiseDescriptorLimit() {
    var limit = rlimit()
    guard getrlimit(Int32(RLIMIT_NOFILE.rawValue), &limit) == 0 else { return }
    limit.rlim_cur = limit.rlim_max
    setrlimit(Int32(RLIMIT_NOFILE.rawValue), &limit)
}

func serve(_ options: Options) {
    let staff: Staff
    do { staff = try Staff(tokenFile: options.tokenFile) } catch { exit(78, error.description) }
    var stopSignals = blockStopSignals()
    signal(SIGPIPE, SIG_IGN)
    raiseDescriptorLimit()
    let daemon: Daemon
    do { daemon = try Daemon(endpoint: options.endpoint) } catch { exit(78, error.description) }

    let gateway = Gateway(daemon: daemon, staff: staff, ordersPerMinute: options.ordersPerMinute)
    do {
        try Server(gateway.respond).run(on: ListenAddress(options.listen)) { address in
            log("ready: http://\(address)/ for \(daemon.client.endpoint)")
            if options.tokenFile == nil { log("staff routes are closed; open them with --token-file") }
            Task { await daemon.greet() }
        } waitToStop: {
            var second = timespec(tv_sec: 1, tv_nsec: 0)
            return sigtimedwait(&stopSignals, nil, &second) > 0
        }
    } catch { exit(78, "\(error); choose another address with --listen") }
}

if CommandLine.arguments.contains(where: ["--help", "-h"].contains) {
    print(Options.help)
} else {
    do { serve(try Options(CommandLine.arguments.dropFirst())) } catch { exit(2, "\(error); see cupcake-web --help") }
}
