import CupcakeCore
import CupcakeProtocol
import JSON
import Posix

@testable import CupcakeServer
@testable import Journal
@testable import TestSupport

/// What must hold for any bytes at all. libFuzzer drives these, and so does a seeded test.
enum FuzzTarget: String, CaseIterable {
    case json, request, journal

    var seeds: [[UInt8]] {
        get throws {
            let requests = [Self.requests[0], try Self.cardRequests()] + Self.requests.dropFirst()
            guard self == .journal else { return requests.map { Array($0.utf8) } }
            let disk = SimulatedDisk()
            let rig = try Rig(disk, settings: Self.settings)
            for request in requests.flatMap({ $0.split(separator: "\n") }) { _ = try rig.ask(String(request)) }
            return [disk.files[Layout.segment(1)] ?? []]
        }
    }

    private static let products = """
        "products":[{"name":"Cake","cents":3000,"allergens":["egg"],"messageLength":9,"dailyLimit":2,
          "options":[{"name":"Size","choices":[{"name":"S"},{"name":"L","cents":900,"allergens":["nuts"]}]}]}],
        """

    /// The bakery, with a product, and with rules that a flat order passes too.
    private static let settings = Bakery.settings.replacing(#""requiredContact":["phone"],"#, with: "")
        .replacing(#""defaultCountry":"GB""#, with: "").replacing(/"(BS[^"]*)"/) { #""\#($0.1)*""# }
        .replacing(#""deliveryZones":["#, with: #""deliveryZones":["011","#)
        .replacing(#""menu":{"#, with: #""menu":{"# + products)
    private static let cake = #"{"product":"cake","quantity":1,"choices":{"size":"l"},"message":"Für Ω"}"#

    private static let requests = [
        placing(key: "k", #","country":"us","note":"a\nb \ud83e\uddc1 é","dueDate":"2030-01-02""#), placing(),
        #"{"_type":"Rainbow","amount":"12.0","frosting":true,"name":"N","address":{"street":"S","city":"C","zip":1}}"#,
        #"{"op":"kitchen.claim","leaseSeconds":5,"waitSeconds":0,"key":"c","requestId":1.5e3}"#,
        #"{"op":"kitchen.finish","order":1,"lease":"000000000000000000000000"}"#,
        #"{"op":"order.update","order":1,"status":"cancelled"}"#, #"{"op":"order.erase","order":1}"#,
        #"{"op":"order.list","status":["ready"],"since":"2030-01-02T00:00:00+01:00","until":"2031-01-01","search":"é"}"#,
        #"{"op":"order.list","after":1,"limit":1,"dueDate":"2030-01-02"}"#,
        #"{"op":"report.get","since":"2030-01-01"}"#,
        #"{"op":"order.quote","order":{"type":0,"quantity":3},"onBehalfOf":"x"}"#, #"{"op":"order.get","order":"1-a"}"#,
        placing(
            items: #"{"flavor":"Oat","quantity":2,"extras":["Gold leaf"]},{"name":"T","quantity":1,"unitCents":9}"#,
            #","slot":"10:00","discount":{"percent":2.5},"email":"a@b""#),
        #"{"op":"order.amend","order":1,"revision":1,"key":"a","changes":{"quantity":4,"dueDate":"2030-01-03","note":""}}"#,
        paying(100, options: #","reference":"r","key":"p""#), paying(-1),
        updating(to: .ready, options: override + #","from":"accepted""#),
        #"{"op":"order.history","order":1}"#,
        #"{"op":"slots.list","handover":"pickup","since":"2030-01-03","until":"2030-02-01"}"#,
        #"{"op":"events.read","consumer":"c","start":"now","limit":2}"#,
        #"{"op":"events.ack","consumer":"c","through":1}"#,
        #"{"op":"events.putAside","consumer":"c","event":1,"reason":"r","retrySeconds":1,"inOrder":true}"#,
        #"{"op":"menu.soldOut","flavor":0,"soldOut":true}"#,
        #"{"op":"resorts.list","search":"a","size":3,"sort":"name"}"#,
        #"{"op":"favorites.add","user":"u","resort":"snowbird"}"#, #"{"op":"sandwiches.move","sandwich":"a"}"#,
        #"{"op":"sandwiches.put","sandwich":{"id":"a","name":"Club","ingredientCount":3,"isSpicy":null}}"#,
        placing(items: cake, #","allergies":"Eggs, nuts","staffNote":"s""#),
        #"{"op":"order.place","key":"w","walkIn":true,"payment":{"method":"cash"},"order":{"items":[\#(cake)]}}"#,
        #"{"op":"menu.soldOut","product":"Cake","soldOut":true,"day":"2030-01-03"}"#,
        #"{"op":"days.list","since":"2030-01-01","until":"2030-01-09"}"#,
        changing(
            #""menu":{"boxSizes":[4,6],"extras":null,"products":[{"name":"P","cents":1,"leadDays":2,"position":1}]}"#),
        changing(
            #""shop":{"closedDays":["Sun","2030-08-05...2030-08-18"],"openDays":["2030-02-17"],"horizonDays":90,"#
                + ##""pausedUntil":"2030-01-18T12:00:00Z","color":"#7a1f3d","eraseAfterDays":1}"##),
        changing(
            #""shop":{"slots":[{"handover":"pickup","days":["2030-01-04"],"from":"09:00","until":"10:00","minutes":20}]},"#
                + #""tax":{"classes":{"zero":[{"name":"T","percent":1.5}]}},"orders":{"aliases":{"n":"name"}}"#),
        #"{"op":"settings.get"}"#, #"{"op":"settings.history","before":2}"#, #"{"op":"images.put","data":"/9j/4AAQ"}"#,
        #"{"op":"images.get","image":"00000000000000000000000000000000"}"#,
        #"{"op":"staff.put","name":"B","role":"counter"}"# + "\n" + #"{"op":"order.get","order":1,"actingAs":"b"}"#,
        #"{"op":"staff.remove","name":"B"}"#, #"{"op":"devices.invite","name":"T"}"#,
        #"{"op":"devices.enrol","code":"7KQ2M-X9D4T"}"#, #"{"op":"sessions.open"}"#,
        #"{"op":"sessions.open","deviceSecret":"d","name":"B","pin":"802461"}"#,
        #"{"op":"sessions.approve","session":"s","approval":"a","name":"B","pin":"802461"}"#,
        #"{"op":"order.list","newestFirst":true,"after":2,"search":"test"}"#,
    ]

    /// A payment by card, a refund and a dispute. Every rig gives its first order the same id, so the origin fits them all.
    private static func cardRequests() throws -> String {
        let opening = [
            #"{"op":"cards.work","gateway":"g","terms":{"live":true,"leastCents":{"GBP":30},"mostCents":99999}}"#,
            #"{"op":"cards.checkout","order":1,"all":true,"live":true,"returnUrl":"http://127.0.0.1/"}"#,
        ]
        let rig = try Rig(settings: settings)
        let origin = try ([placing(key: "k")] + opening).map { try rig.ask($0) }.last?["origin"]
        try demand(origin != nil, "the seed's checkout was refused")
        func finding(_ members: String) -> String {
            #"{"op":"cards.record","origin":\#(origin?.text ?? ""),"transfer":{\#(members),"paymentId":"pi","#
                + #""currency":"GBP","since":"2030-01-02T09:00:00Z"}}"#
        }
        let rest = [
            finding(#""id":"p","kind":"payment","state":"succeeded","cents":900,"stripeId":"cs""#),
            #"{"op":"order.refund","order":1,"cents":100,"method":"stripe","key":"r"}"#,
            finding(#""id":"r","kind":"refund","state":"failed","cents":100,"stripeId":"re","problem":"no""#),
            finding(#""id":"d","kind":"dispute","state":"succeeded","cents":300,"stripeId":"dp""#),
        ]
        return (opening + rest).joined(separator: "\n")
    }

    private static func changing(_ members: String) -> String {
        #"{"op":"settings.set","revision":1,"key":"s","changes":{\#(members)}}"#
    }

    func check(_ bytes: [UInt8]) throws {
        try Log.$isMuted.withValue(true) {
            switch self {
            case .json: try Self.checkJSON(bytes)
            case .request: try Self.checkRequests(bytes)
            case .journal:
                try Self.checkJournal(bytes)
                // With the checksums put right, the bytes reach the code behind them.
                let lines = bytes.split(separator: 0x0A).map { Record.withRightChecksum($0 + [0x0A]) }
                try Self.checkJournal(Array(lines.joined()))
            }
        }
    }

    private static func checkJSON(_ bytes: [UInt8]) throws {
        guard let json = try? JSON(parsing: bytes, lenient: true) else {
            return try demand((try? JSON(parsing: bytes)) == nil, "the strict reader took what the lenient one refused")
        }
        _ = (json.int, json.array?.map(\.int))
        let written = JSONWriter.bytes { $0.value(json) }
        for text in [written, try JSON(parsing: written).pretty] {
            let again = try JSON(parsing: text)
            try demand(JSONWriter.bytes { $0.value(again) } == written, "writing and reading changed the value")
        }
    }

    /// Each line is a request. Each gets a reply, and the journal can be read back.
    private static func checkRequests(_ bytes: [UInt8]) throws {
        let disk = SimulatedDisk()
        let rig = try Rig(disk, settings: settings)
        let requests = [Array(placing(key: "k").utf8)] + bytes.split(separator: 0x0A).prefix(20).map(Array.init)
        for request in requests { rig.send(request) }
        rig.wait(seconds: 4000)
        rig.settle()
        let replies = rig.takeReplies()
        try demand(replies.count == requests.count, "\(requests.count) requests got \(replies.count) replies")
        try demand(replies.allSatisfy { $0.json.code != "" }, "a reply has no outcome")
        try demand(replies.contains { $0.json["order"]?["number"]?.int == 1 }, "the first order was refused")
        let messages = replies.compactMap { $0.json["error"]?["message"]?.string }
        try demand(!messages.contains(CommitLoop.unavailable.message), "a request broke the store")
        let replayed = try Rig(disk, settings: settings, now: rig.engine.now)
        for (operation, member) in [
            "order.list": "orders", "settings.get": "settings", "menu.get": "menu", "staff.list": "staff",
            "devices.list": "devices",
        ] {
            let answers = try [rig, replayed].map { JSONTree(try $0.ask(#"{"op":"\#(operation)"}"#))[[member]] }
            try demand(answers[0] != nil && answers[0] == answers[1], "replay changed the \(member)")
        }
    }

    /// The daemon starts, or refuses and touches nothing. Damage can always be repaired.
    private static func checkJournal(_ bytes: [UInt8]) throws {
        let disk = SimulatedDisk()
        disk.files = [Layout.segment(1): bytes]
        do { _ = try Rig(disk) } catch let error as JournalError {
            try demand(disk.files == [Layout.segment(1): bytes], "a journal that was refused was changed")
            guard case .damaged = error else { return }
            do { _ = try Maintenance(disk: disk).repair() } catch JournalError.newerFormat { return }
        }
        let rig = try Rig(disk)
        _ = try Maintenance(disk: disk).verify()
        for request in [
            #"{"op":"order.get","order":1}"#, #"{"op":"report.get"}"#, #"{"op":"settings.history"}"#,
            #"{"op":"days.list"}"#, placing(),
        ] {
            try demand(rig.ask(request).code != "unavailable", "\(request) failed after recovery")
        }
    }
}
