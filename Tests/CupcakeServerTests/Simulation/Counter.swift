import CupcakeCore
import JSON

@testable import TestSupport

/// Sells to walk-ins from a shelf that runs out, and erases what was piped for them.
final class WalkInSeller: Actor {
    private var sold: [(message: String, number: Int)] = []

    override func think() {
        guard !sold.isEmpty, dice.one(in: 3) else { return sell() }
        let (message, number) = dice.pick(sold)
        ask(#"{"op":"order.erase","order":\#(number)}"#) { [model] _ in model.forgotten.append(message) }
    }

    private func sell() {
        let message = "Visitor \(dice.next())"
        let order = #"{"items":[\#(Model.products(piping: message, loaves: dice.below(4)))]}"#
        let request =
            #"{"op":"order.place","key":"\#(message)","walkIn":true,"payment":{"method":"cash"},"order":\#(order)}"#
        ask(request, expecting: "invalid") { [unowned self] reply in
            guard let order = reply.order else {
                model.counts[.soldOutRefusals, default: 0] += 1
                return try demand(reply.faults == ["items[1].product:sold_out"], reply.text)
            }
            try order.demandWholeSale()
            model.counts[.walkIns, default: 0] += 1
            sold.append((message, order.number))
        }
    }
}

extension Order {
    func demandWholeSale() throws {
        try demand(
            status == .delivered && payments.map(\.cents) == [totalCents], "walk-in \(number) is half done: \(self)")
    }
}

/// A session's or a device's secret that a caller has been given.
final class Credential {
    enum Standing { case live, inDoubt, ended }

    let secret: String
    /// The request that succeeds for as long as it lasts.
    let proof: String
    /// Whether it lasts less than a day, so that a step of the clock can end it or bring it back.
    let isShortLived: Bool
    var standing = Standing.live

    init(in reply: JSON, isDevice: Bool = false, isShortLived: Bool = false) {
        secret = reply["secret"]?.string ?? ""
        proof =
            isDevice
            ? #"{"op":"devices.get","deviceSecret":"\#(secret)"}"# : #"{"op":"sessions.get","session":"\#(secret)"}"#
        self.isShortLived = isShortLived
    }
}

/// The only one to change the staff, enrol a device, and open and end sessions.
final class Manager: Actor {
    static let pin = #""802461""#
    static let signer = "Signer"

    /// Hashing a PIN is slow, so only some runs do it.
    private let usesPINs: Bool
    private var device: Credential?
    private var tokenSession: Credential?
    private var personalSession: Credential?

    init(model: Model, dice: Dice, usesPINs: Bool) {
        self.usesPINs = usesPINs
        super.init(model: model, dice: dice)
        // Of two tries under way, the later one's sign-in would rightly end the session that the first was given.
        isPatient = true
    }

    override func think() {
        switch dice.below(usesPINs ? 8 : 4) {
        case 0: changeStaff()
        case 1: if let session = tokenSession.take() { close(session) } else { openWithToken() }
        default:
            guard let device else { return enrol() }
            if usesPINs, personalSession == nil { return signIn(on: device) }
            guard let session = personalSession, !dice.one(in: 3) else { return remove(device) }
            personalSession = nil
            if dice.one(in: 2) { return close(session) }
            end([session], by: #"{"op":"staff.remove","name":"\#(Self.signer)"}"#)
        }
    }

    private func changeStaff() {
        let (name, role) = (dice.pick(["Baker", "Driver"]), dice.pick(["kitchen", "counter", "owner", nil]))
        let others = model.staff.latest.filter { !$0.hasPrefix(name) }
        let operation = role.map { #""staff.put","role":"\#($0)""# } ?? #""staff.remove""#
        let staff = others + (role.map { ["\(name) \($0)"] } ?? [])
        change(model.staff, to: staff.sorted(), by: #"{"op":\#(operation),"name":"\#(name)"}"#)
    }

    private func openWithToken() {
        ask(#"{"op":"sessions.open"}"#) { [unowned self] in tokenSession = keep(Credential(in: $0)) }
    }

    /// If the reply is lost, the code has been used, and the retry is refused.
    private func enrol() {
        ask(#"{"op":"devices.invite","name":"Tablet"}"#) { [unowned self] reply in
            ask(#"{"op":"devices.enrol","code":\#(reply["code"]?.text ?? "")}"#, expecting: "forbidden") {
                [unowned self] in
                if $0.code == "ok" { device = keep(Credential(in: $0, isDevice: true)) }
            }
        }
    }

    /// A try that a crash cuts short counts as a wrong guess, so enough of them lock the person out.
    private func signIn(on device: Credential) {
        let person = #""name":"\#(Self.signer)","pin":\#(Self.pin)"#
        ask(#"{"op":"staff.put","role":"counter",\#(person)}"#) { [unowned self] _ in
            ask(#"{"op":"sessions.open","deviceSecret":"\#(device.secret)",\#(person)}"#, expecting: "forbidden") {
                [unowned self] reply in
                guard reply.code == "ok" else { return try demand(reply.faults == ["pin:limit_reached"], reply.text) }
                personalSession = keep(Credential(in: reply, isShortLived: true))
                model.counts[.signIns, default: 0] += 1
            }
        }
    }

    private func close(_ session: Credential) {
        end([session], by: #"{"op":"sessions.close","session":"\#(session.secret)"}"#)
    }

    private func remove(_ device: Credential) {
        let ended = [self.device.take(), personalSession.take()].compactMap(\.self)
        ask(device.proof) { [unowned self] reply in
            end(ended, by: #"{"op":"devices.remove","device":\#(reply["device"]?["id"]?.text ?? "")}"#)
        }
    }

    /// A retry of closing a session is refused, since the session has ended.
    private func end(_ credentials: [Credential], by request: String) {
        for credential in credentials { credential.standing = .inDoubt }
        ask(request, expecting: "forbidden") { [model] reply in
            for credential in credentials where reply.code == "ok" || !model.isAtMercyOfClock(credential) {
                credential.standing = .ended
            }
        }
    }

    private func keep(_ credential: Credential) -> Credential {
        model.credentials.append(credential)
        return credential
    }
}
