import JSON
import Journal
import Testing

@testable import TestSupport

/// One implementation of `EventLog`, on storage that a test can break.
protocol LogUnderTest {
    /// Opens the log as a start does.
    func open() throws -> any EventLog
    /// Makes the call to storage that is this many calls away fail, and with `forGood` all later ones too.
    func fail(inCalls count: Int, forGood: Bool)
    /// Ends the failure.
    func heal()
    /// Does what the log's owner must do after an unknown outcome, before it appends again.
    func recover() throws
    /// Loses whatever has not been made durable.
    func cutPower()
    /// Everything that storage holds.
    var storedBytes: [[UInt8]] { get throws }
}

struct JournalUnderTest: LogUnderTest {
    let disk: SimulatedDisk

    init(seed: Int) { disk = SimulatedDisk(dice: Dice(seed: seed)) }

    func open() throws -> any EventLog { try Journal(disk, segmentSize: 300) { _ in } }

    func fail(inCalls count: Int, forGood: Bool) {
        disk.plan = (disk.calls + count, forGood ? .failForGood : .failOnce)
    }

    func heal() {
        disk.heal()
        disk.plan = nil
    }

    func recover() {}

    func cutPower() { disk.cutPower() }

    var storedBytes: [[UInt8]] { Array(disk.files.values) }
}

/// What every implementation of `EventLog` must do. Add a new one to `Implementation`.
struct EventLogContract {
    enum Implementation {
        case journal, sharedOnModel, sharedOnPostgres

        static let allCases =
            [journal, sharedOnModel] + (SharedLogUnderTest.realDatabase == nil ? [] : [sharedOnPostgres])

        /// A real database takes much longer, so it gets every fifth seed.
        func seeds(below limit: Int) -> StrideTo<Int> {
            stride(from: 0, to: limit, by: self == .sharedOnPostgres ? 5 : 1)
        }

        func make(seed: Int = 1) throws -> any LogUnderTest {
            switch self {
            case .journal: JournalUnderTest(seed: seed)
            case .sharedOnModel: SharedLogUnderTest(seed: seed, database: ModelDatabase().connect)
            case .sharedOnPostgres: try SharedLogUnderTest.onPostgres(seed: seed)
            }
        }
    }

    @Test(arguments: Implementation.allCases)
    func committedRecordsSurviveAndAreReadInOrder(implementation: Implementation) throws {
        let storage = try implementation.make()
        let log = try storage.open()
        let positions = try ["a b", "", "c", "d e f g h i", "j"].flatMap { try log.commit($0) }
        #expect(try positions.map(log.text(at:)).joined() == "abcdefghij")
        storage.cutPower()
        let reopened = try storage.open()
        #expect(try positions.map(reopened.text(at:)).joined() == "abcdefghij")
        #expect(reopened.texts().joined() == "abcdefghij")
    }

    @Test(arguments: Implementation.allCases) func aFollowerGoesOnFromAnyCursor(implementation: Implementation) throws {
        let log = try implementation.make().open()
        for number in 1...30 { _ = try log.commit("\(number)") }
        let all = log.records()
        #expect(all.map(\.text) == (1...30).map(String.init))
        for (index, record) in all.enumerated() {
            #expect(log.records(after: record.sequence).map(\.text) == all[(index + 1)...].map(\.text))
        }
    }

    @Test(arguments: Implementation.allCases, [false, true])
    func anOutcomeIsTrueWhereverStorageFails(implementation: Implementation, forGood: Bool) throws {
        var unknownCount = 0
        for seed in implementation.seeds(below: 200) {
            let storage = try implementation.make(seed: seed)
            let log = try storage.open()
            _ = try log.commit(seed % 2 == 0 ? "a" : "a a a a a a")
            storage.fail(inCalls: 1 + seed / 10, forGood: forGood)
            let outcome = log.append(payloads("doubtful"))
            if case .committed = outcome {} else { #expect(!log.texts().contains("doubtful")) }
            storage.heal()
            let goesOn = seed % 4 >= 2
            let isLaterCommitted = goesOn && (try? log.commit("later")) != nil
            if goesOn, !isLaterCommitted {
                try storage.recover()
                _ = try log.commit("later")
            }
            storage.cutPower()
            let isStored = try storage.open().texts().contains("doubtful")
            switch outcome {
            case .committed: #expect(isStored, "seed \(seed)")
            case .refused: #expect(!isStored, "seed \(seed)")
            case .unknown:
                #expect(!isStored || !isLaterCommitted, "seed \(seed)")
                unknownCount += 1
            }
        }
        #expect(unknownCount > 0 || !forGood)
    }

    @Test(arguments: Implementation.allCases)
    func aRedactionLeavesNoTraceAndMovesNothing(implementation: Implementation) throws {
        for seed in implementation.seeds(below: 160) {
            let storage = try implementation.make(seed: seed)
            let log = try storage.open()
            let positions = try ["secret b c d e f", "g secret"].flatMap { try log.commit($0) }
            let redactions = [0, 7].map { Redaction(at: positions[$0], payload("x")) }
            storage.fail(inCalls: 1 + seed / 4, forGood: false)
            let hasFailed = (try? log.redact(redactions)) == nil
            storage.heal()
            _ = try log.commit("h")
            if hasFailed, seed % 2 == 0 { try log.redact(redactions) }
            storage.cutPower()
            let reopened = try storage.open()
            let texts = reopened.texts()
            #expect(texts.map { $0 == "secret" ? "x" : $0 }.joined() == "xbcdefgxh", "seed \(seed)")
            #expect(texts[0] == "secret" || texts[7] == "x", "the later record must go first; seed \(seed)")
            #expect(try positions.map(reopened.text(at:)) == texts.dropLast())
            guard !hasFailed || seed % 2 == 0 else { continue }
            #expect(
                try !storage.storedBytes.contains { $0.firstRange(of: Array("secret".utf8)) != nil }, "seed \(seed)")
        }
    }
}

func payload(_ text: String) -> Payload { Payload(JSONWriter.object { $0.member("text", text) }) }

/// One payload for each word.
func payloads(_ words: String) -> [Payload] { words.split(separator: " ").map { payload(String($0)) } }

extension EventLog {
    func commit(_ words: String) throws -> [Position] {
        switch append(payloads(words)) {
        case .committed(let positions, _): positions
        case .refused(let error), .unknown(let error): throw error
        }
    }

    func text(at position: Position) throws -> String {
        try JSON(parsing: makeReader().line(at: position))["text"]?.string ?? ""
    }

    func records(after sequence: Int = 0) -> [(sequence: Int, text: String)] {
        let page = page(after: sequence)
        guard page.cursor > sequence else { return [] }
        return page.records.map { ($0.sequence, (try? JSON(parsing: $0.line))?["text"]?.string ?? "") }
            + records(after: page.cursor)
    }

    func texts() -> [String] { records().map(\.text) }
}
