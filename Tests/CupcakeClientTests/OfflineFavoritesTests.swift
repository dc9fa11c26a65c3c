import CupcakeClient
import Foundation
import JSON
import Posix
import Testing

final class OfflineFavoritesTests: Sendable {
    private let directory = FileManager.default.temporaryDirectory.path + "/cupcake-\(UUID())"
    private var file: String { directory + "/favorites.json" }

    deinit { try? FileManager.default.removeItem(atPath: directory) }

    /// Confirms every change but those to `atlantis`, and always has the list `["kept"]`. It has no feed.
    private static let confirming: FakeDaemon.Script = { requests in
        let request = requests[requests.count - 1]
        if request["op"]?.string == "hello" {
            return #""ok":true,"protocol":1,"version":"2","user":"shared","today":"2030-01-02""#
        }
        let changes = request["changes"]?.array ?? []
        let refused = changes.filter { $0["resort"]?.string == "atlantis" }.map {
            String(decoding: $0.source.dropLast(), as: UTF8.self) + #","error":{"code":"not_found","message":"no"}}"#
        }
        return #""ok":true,"user":"shared","resorts":["kept"],"epoch":"e","version":1,"#
            + #""applied":\#(changes.last?["n"]?.int ?? 0),"refused":[\#(refused.joined(separator: ","))]"#
    }

    private func sentChanges(to daemon: FakeDaemon) -> [String] {
        daemon.requests.flatMap { request in
            (request["changes"]?.array ?? []).map { "\(request["device"]?.string ?? "") \($0["n"]?.int ?? 0)" }
        }
    }

    @Test func aChangeShowsAtOnceOutlivesTheProgramAndIsSentLater() async throws {
        let daemon = try await FakeDaemon(Self.confirming)
        let before = try OfflineFavorites(client: daemon.client(), file: file)
        try before.add("snowbird")
        try before.add("atlantis")
        #expect(try before.remove("snowbird").resorts == ["atlantis"])
        #expect(daemon.requests.isEmpty)

        let after = try OfflineFavorites(client: daemon.client(), file: file)
        #expect(try after.state.waiting.map(\.isFavorite) == [true, true, false])
        let synced = try await after.sync()
        #expect(synced.resorts == ["kept"] && synced.waiting.isEmpty)
        #expect(synced.refused.map(\.change.resort) == ["atlantis"] && synced.refused[0].refusal.code == .notFound)
        #expect(try before.state.resorts == ["kept"])
    }

    @Test func aCopyOfTheFileResendsOldChangesUnderTheirNumbersAndGivesNewOnesOthers() async throws {
        let daemon = try await FakeDaemon(Self.confirming)
        let original = try OfflineFavorites(client: daemon.client(), file: file)
        try original.add("both")
        try FileManager.default.copyItem(atPath: file, toPath: file + ".copy")
        let copy = try OfflineFavorites(client: daemon.client(), file: file + ".copy")
        for list in [original, copy] {
            try list.add("own")
            try await list.sync()
        }
        let sent = sentChanges(to: daemon)
        #expect(sent.count == 4 && sent[0] == sent[2] && Set(sent).count == 3)
    }

    @Test func programsThatShareTheFileLoseNoChange() async throws {
        let daemon = try await FakeDaemon(Self.confirming)
        let client = try daemon.client()
        try await withThrowingDiscardingTaskGroup { [file] group in
            for program in 0..<4 {
                group.addTask {
                    let list = try OfflineFavorites(client: client, file: file)
                    for index in 0..<10 { try list.add("\(program)-\(index)") }
                }
            }
        }
        #expect(try OfflineFavorites(client: client, file: file).state.resorts.count == 40)
    }

    @Test func updatesShowAChangeAtOnceAndSendItWhenTheDaemonIsBack() async throws {
        let isBack = Locked(false)
        let daemon = try await FakeDaemon { requests in
            isBack.withLock { $0 }
                ? Self.confirming(requests) : #""ok":false,"error":{"code":"unavailable","message":"failing"}"#
        }
        let list = try OfflineFavorites(client: daemon.client(), file: file)
        var updates = list.updates().makeAsyncIterator()
        #expect(try await updates.next()?.resorts == [])
        try list.add("snowbird")
        let waiting = try await updates.next()
        #expect(waiting?.resorts == ["snowbird"] && waiting?.waiting.count == 1)
        isBack.withLock { $0 = true }
        var sent = waiting
        while sent?.waiting.isEmpty == false { sent = try await updates.next() }
        #expect(sent?.resorts == ["kept"] && sent?.waiting == [])
    }

    @Test func aDamagedFileIsNamedAndLeftAlone() async throws {
        let list = try await OfflineFavorites(client: FakeDaemon(Self.confirming).client(), file: file)
        try list.add("snowbird")
        try Data("[]".utf8).write(to: URL(fileURLWithPath: file))
        let error = #expect(throws: ClientError.self) { try list.add("other") }
        #expect(error?.description.hasPrefix(file) == true)
        #expect(try String(contentsOfFile: file, encoding: .utf8) == "[]")
    }
}
