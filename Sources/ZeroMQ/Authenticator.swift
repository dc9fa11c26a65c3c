import Posix

/// Tells libzmq whether to admit each new connection's key, over ZAP (ZeroMQ RFC 27).
package struct Authenticator {
    package let socket: Socket

    /// Make it before binding any socket that it guards.
    package init(in context: Context) throws(SystemError) {
        socket = try Socket(.router, in: context, options: [.receiveQueue(0), .sendQueue(0)])
        try socket.bind(address: "inproc://zeromq.zap.01")
    }

    /// Answers the waiting ZAP requests. An admitted key becomes its connection's `senderKey`, in Z85.
    package func answer(admitting isAdmitted: (CurveKey, _ domain: String) -> Bool) {
        while socket.mayHaveInput, let frames = socket.receive() {
            // The frames are: route, delimiter, version, request id, domain, address, routing id, mechanism, key.
            let key = frames.count == 9 && frames[7].elementsEqual("CURVE".utf8) ? CurveKey(bytes: frames[8]) : nil
            let admitted = key.flatMap { isAdmitted($0, String(decoding: frames[4], as: UTF8.self)) ? $0.z85 : nil }
            let verdict = [admitted == nil ? "400" : "200", "", admitted ?? "", ""]
            socket.send(frames.prefix(4) + verdict.map { Array($0.utf8) })
        }
    }
}
