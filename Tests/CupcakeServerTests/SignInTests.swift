import CupcakeCore
import CupcakeProtocol
import JSON
import Testing

@testable import CupcakeServer
@testable import TestSupport

struct SignInTests {
    private let disk = SimulatedDisk()
    private let rig: Rig
    private let device: String

    init() throws {
        rig = try Rig(disk)
        _ = try rig.ask(#"{"op":"staff.put","name":"Boss","role":"owner","pin":"804731"}"#)
        _ = try rig.ask(#"{"op":"staff.put","name":"Hand","role":"counter","pin":"059274"}"#)
        device = try Self.enrol(on: rig)
    }

    private static func code(from rig: Rig) throws -> String {
        try #require(rig.ask(#"{"op":"devices.invite","name":"Till"}"#)["code"]?.string)
    }

    private static func enrol(on rig: Rig) throws -> String {
        try #require(rig.ask(#"{"op":"devices.enrol","code":"\#(code(from: rig).lowercased())"}"#)["secret"]?.string)
    }

    private func signingIn(_ name: String = "Hand", pin: String = "059274", on other: String? = nil) -> String {
        #"{"op":"sessions.open","deviceSecret":"\#(other ?? device)","name":"\#(name)","pin":"\#(pin)"}"#
    }

    private func signIn() throws -> String { try #require(rig.ask(signingIn())["secret"]?.string) }

    private func name(in session: String, on other: Rig? = nil) throws -> String? {
        try (other ?? rig).ask(#"{"op":"sessions.get","session":"\#(session)"}"#)["name"]?.string
    }

    @Test func aCodeWorksOnceAndExpires() throws {
        let enrolments = try [0, 1].map { _ in #"{"op":"devices.enrol","code":"\#(try Self.code(from: rig))"}"# }
        #expect(try [rig.ask(enrolments[0]).code, rig.ask(enrolments[0]).code] == ["ok", "forbidden"])
        rig.wait(seconds: Invitation.lifetimeSeconds)
        #expect(try rig.ask(enrolments[1]).code == "forbidden")
    }

    @Test func aSessionOutlastsARestartAndNoSecretIsStored() throws {
        let session = try signIn()
        for secret in [session, device, "059274\"", "804731\""] { #expect(disk.paths(containing: secret).isEmpty) }
        #expect(try rig.ask(#"{"op":"events.read","after":0}"#).events.isEmpty && rig.takeBroadcasts().isEmpty)
        #expect(try name(in: session, on: Rig(disk)) == "Hand")
        #expect(Shop(rig.engine.shop.snapshot).staff.devices(at: rig.engine.now.timestamp).map(\.person) == ["Hand"])
    }

    @Test(arguments: ["close", "remove", "device", "pin", "another", "time"]) func aSessionEnds(how: String) throws {
        let session = try signIn()
        let id = try #require(rig.ask(#"{"op":"devices.list"}"#)["devices"]?.array?.first?["id"]?.string)
        let requests = [
            "close": #"{"op":"sessions.close","session":"\#(session)"}"#,
            "remove": #"{"op":"staff.remove","name":"hand"}"#,
            "device": #"{"op":"devices.remove","device":"\#(id)"}"#, "another": signingIn("Boss", pin: "804731"),
            "pin": #"{"op":"staff.put","name":"Hand","role":"counter","pin":"770412"}"#,
        ]
        if let request = requests[how] {
            #expect(try rig.ask(request).code == "ok")
        } else {
            rig.wait(seconds: 16 * 3600)
        }
        #expect(try name(in: session) == nil)
    }

    @Test func aDeviceStaysEnrolledWhileItIsUsed() throws {
        for _ in 0..<2 {
            rig.wait(seconds: Staff.deviceLifetimeSeconds - 1)
            #expect(try rig.ask(signingIn()).code == "ok")
        }
        rig.wait(seconds: Staff.deviceLifetimeSeconds)
        #expect(try rig.ask(signingIn()).code == "forbidden")
    }

    @Test func guessesAreLimitedForOnePersonOnOneDevice() throws {
        for guess in 0..<8 { rig.send(signingIn(pin: "00000\(guess)")) }
        rig.settle()
        #expect(rig.takeReplies().count { $0.json.faults == ["pin:unknown_value"] } == 5)
        #expect(try rig.ask(signingIn()).faults == ["pin:limit_reached"])
        #expect(try rig.ask(signingIn(on: "a stranger's")).code == "forbidden")
        #expect(try rig.ask(signingIn("Boss", pin: "804731")).code == "ok")
        #expect(try rig.ask(signingIn(on: Self.enrol(on: rig))).code == "ok")
        let restarted = try Rig(disk)
        #expect(try restarted.ask(signingIn()).faults == ["pin:limit_reached"])
        restarted.wait(seconds: 30)
        #expect(try restarted.ask(signingIn()).code == "ok")
        #expect(restarted.engine.shop.staff.devices(at: restarted.engine.now.timestamp).map(\.wrongPINs) == [5, 0])
    }

    @Test(arguments: [
        "123456", "654321", "890123", "000000", "121212", "407407", "112233", "380083", "100101", "12345", "12345a",
    ])
    func anObviousPINIsRefusedWithoutBeingRepeated(pin: String) throws {
        let reply = try rig.ask(#"{"op":"staff.put","name":"New","role":"kitchen","pin":"\#(pin)"}"#)
        #expect(reply.faults == ["pin:bad_format"] && !reply.text.contains(pin))
    }

    @Test func changingAPINTakesTheOldOne() throws {
        let session = try signIn()
        let request = #"{"op":"staff.changePin","session":"\#(session)","newPin":"770412","pin":"#
        #expect(
            try [rig.ask(request + #""059275"}"#).code, rig.ask(request + #""059274"}"#).code] == ["forbidden", "ok"])
        #expect(try name(in: session) == nil && rig.ask(signingIn(pin: "770412")).code == "ok")
    }

    @Test func aPINThatIsSetAgainDuringASignInIsNotCalledWrong() throws {
        rig.send(#"{"op":"staff.put","name":"Hand","role":"counter","pin":"059274"}"#)
        #expect(try [rig.ask(signingIn()).code, rig.ask(signingIn()).code] == ["busy", "ok"])
    }

    @Test func anOwnersPINApprovesOneChange() throws {
        try rig.order(placing())
        try rig.order(paying(500))
        let session = #","session":"\#(try signIn())""#
        func approve(_ name: String, _ pin: String) throws -> JSON {
            try rig.ask(#"{"op":"sessions.approve","name":"\#(name)","pin":"\#(pin)"\#(session)}"#)
        }
        #expect(try rig.ask(paying(-100, options: session)).faults == ["approval:required"])
        #expect(try [approve("Hand", "059274").code, approve("Boss", "059274").code] == ["invalid", "forbidden"])
        let approved = session + #","approval":"\#(try #require(approve("Boss", "804731")["secret"]?.string))""#
        #expect(try rig.ask(#"{"op":"report.get"\#(approved)}"#).code == "forbidden")
        for options in [#","preview":true"#, #","key":"a""#, #","key":"a""#] {
            #expect(try rig.order(paying(-100, options: approved + options)).paidCents == 400)
        }
        #expect(try rig.ask(paying(-100, options: approved + #","key":"b""#)).faults == ["approval:required"])
        let last = try rig.ask(#"{"op":"order.history","order":1}"#).events.last
        #expect(last?["by"]?.string == "Hand" && last?["approvedBy"]?.string == "Boss")
    }
}
