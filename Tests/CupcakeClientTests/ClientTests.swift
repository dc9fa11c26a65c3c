import CupcakeClient
import JSON
import Testing

private let order = NewOrder(flavor: "Vanilla", quantity: 3)

private func refusal(_ code: String) -> String { #""ok":false,"error":{"code":"\#(code)","message":"\#(code)"}"# }

@Suite struct ClientTests {
    @Test func aReplyGivesItsValueWarningsAndJSON() async throws {
        let members = #""ok":true,"needsRestart":["listen"],"warnings":[{"field":"x","message":"was skipped"}]"#
        let daemon = try await FakeDaemon { _ in members }
        let reply = try await daemon.client().reply(to: .reload)
        #expect(try reply.value.needsRestart == ["listen"])
        #expect(reply.warnings.map(\.field) == ["x"])
        #expect(reply.json == "{\(members)}")
        #expect(daemon.requests.map { $0["op"]?.string } == ["reload"])
    }

    @Test func theOwnersAndTheCountersCallsAreSentAsTheProtocolHasThem() async throws {
        let daemon = try await FakeDaemon { _ in refusal("forbidden") }
        func sent<Value>(_ call: Call<Value>) async throws -> String {
            _ = try await daemon.client().reply(to: call)
            return String(decoding: daemon.requests.last?.source ?? [], as: UTF8.self).replacing(
                /"requestId":\d+,/, with: "")
        }
        var fields = OrderFields(items: [
            NewItem(product: "Cake", quantity: 1, choices: ["Size": "L", "Filling": "Jam"], message: "Hi"),
            NewItem(custom: "Tier", quantity: 1, unitCents: 5, allergens: ["egg"]),
        ])
        fields.staffNote = "Paid"
        #expect(
            try await sent(.walkIn(NewOrder(fields), method: "cash", key: "k", expectedTotalCents: 9))
                == #"{"op":"order.place","key":"k","expectedTotalCents":9,"payment":{"method":"cash"},"walkIn":true,"#
                + #""order":{"items":[{"product":"Cake","quantity":1,"choices":{"Filling":"Jam","Size":"L"},"message":"Hi"},"#
                + #"{"name":"Tier","quantity":1,"unitCents":5,"allergens":["egg"]}],"staffNote":"Paid"}}"#)
        #expect(
            try await sent(.changeSettings(#"{"shop": {"logo": null}}"#, revision: 2, key: "k", preview: true))
                == #"{"op":"settings.set","revision":2,"key":"k","preview":true,"changes":{"shop":{"logo":null}}}"#)
        #expect(
            try await sent(.inviteDevice("Till").actingAs("B"))
                == #"{"op":"devices.invite","actingAs":"B","name":"Till"}"#)
        let count = daemon.requests.count
        #expect(try await daemon.client().reply(to: .changeSettings(#"{},"op":"x""#, revision: 0)).refusal != nil)
        #expect(daemon.requests.count == count)
    }

    @Test func aSequenceDoesNotReadOnFromARetry() async throws {
        let pages = [
            #"{"cursor":3,"id":"a","event":"order.paid","retry":true}"#, #"{"cursor":9,"id":"b","event":"x"}"#, "",
        ]
        let daemon = try await FakeDaemon { #""ok":true,"events":[\#(pages[$0.count - 1])]"# }
        for try await _ in try daemon.client().events(consumer: "books", follow: false) {}
        #expect(daemon.requests.map { $0["after"]?.int } == [nil, nil, 9])
    }

    @Test func concurrentCallsEachGetTheirOwnReply() async throws {
        let daemon = try await FakeDaemon { refusal($0.last?["order"]?.int?.description ?? "") }
        let client = try daemon.client()
        try await withThrowingDiscardingTaskGroup { group in
            for number in 1...200 {
                group.addTask {
                    let reply = try await client.reply(to: .order("\(number)"))
                    #expect(reply.refusal?.message == "\(number)")
                }
            }
        }
        #expect(daemon.requests.count == 200)
    }

    @Test func aBusyDaemonIsAskedAgainWithTheSameKey() async throws {
        let daemon = try await FakeDaemon { refusal($0.count < 3 ? "busy" : "invalid") }
        await #expect(throws: ClientError.refused(Refusal(.invalid, "invalid"))) {
            try await daemon.client().send(.place(order, key: "k"))
        }
        #expect(daemon.requests.map { $0["key"]?.string } == ["k", "k", "k"])
    }

    @Test func failingStorageIsReportedAfterAFewTries() async throws {
        let daemon = try await FakeDaemon { _ in refusal("unavailable") }
        #expect(try await daemon.client().reply(to: .place(order)).refusal?.code == .unavailable)
        #expect((2...10).contains(daemon.requests.count))
    }

    @Test func aReplyOfAnotherShapeLeavesTheOutcomeUnknown() async throws {
        let daemon = try await FakeDaemon { _ in #""ok":true"# }
        await #expect(throws: ClientError.outcomeUnknown("the reply is not one of cupcaked's; check the endpoint")) {
            try await daemon.client().send(.place(order))
        }
        #expect(daemon.requests.count == 1)
    }

    @Test func cancellingATaskEndsItsCall() async throws {
        let (arrivals, arrival) = AsyncStream<Void>.makeStream()
        let daemon = try await FakeDaemon { _ in
            arrival.yield()
            return nil
        }
        let client = try daemon.client()
        let call = Task { try await client.send(.menu) }
        for await _ in arrivals { break }
        call.cancel()
        await #expect(throws: ClientError.cancelled) { try await call.value }
        #expect(daemon.requests.count == 1)
    }

    @Test func anOrderThatCannotBeSentIsRefusedByTheClient() async throws {
        let daemon = try await FakeDaemon { _ in refusal("invalid") }
        let client = try daemon.client()
        let huge = NewOrder(flavor: "Vanilla", quantity: 3, note: String(repeating: "x", count: 100_000))
        #expect(try await client.reply(to: .place(huge)).refusal?.code == .tooLarge)
        #expect(try await client.reply(to: .place(NewOrder(json: #"{},"op":"x""#.utf8))).refusal?.code == .malformed)
        #expect(daemon.requests.isEmpty)
    }

    @Test func aMissingDaemonIsUnreachable() async throws {
        let client = try await FakeDaemon { _ in nil }.client()
        let error = await #expect(throws: ClientError.self) { try await client.send(.menu) }
        guard case .unreachable(let message) = error else { throw error ?? .cancelled }
        #expect(message.hasPrefix("no daemon answers at \(client.endpoint)"))
    }
}
