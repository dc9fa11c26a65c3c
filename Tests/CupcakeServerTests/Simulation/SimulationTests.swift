import Journal
import Posix
import Testing

@testable import TestSupport

struct SimulationTests {
    static let crashesPerSeed = 5

    /// `SEEDS=17` replays one, and `SEEDS=1-20000` runs a range.
    private func seeds() throws -> ClosedRange<Int> {
        let bounds = (environment("SEEDS") ?? "1-200").split(separator: "-").compactMap { Int($0) }
        return try #require(bounds.first)...#require(bounds.last)
    }

    private func report(_ counts: [Model.Count: Int], of seeds: ClosedRange<Int>) {
        print("They had", Model.Count.allCases.map { "\(counts[$0] ?? 0) \($0)" }.joined(separator: ", "))
        #expect(counts.count == Model.Count.allCases.count || seeds.count < 100)
    }

    /// A cluster's run is long, so it takes every tenth seed.
    @Test func aClusterSurvivesRandomFaults() throws {
        var takeovers = 0
        var counts: [Model.Count: Int] = [:]
        let seeds = try seeds()
        for seed in stride(from: seeds.lowerBound, through: seeds.upperBound, by: 10) {
            let simulation = ClusterSimulation(seed: seed)
            do { try simulation.run(steps: 3000) } catch {
                Issue.record("SEEDS=\(seed): \(error)")
                continue
            }
            takeovers += simulation.takeovers
            counts.merge(simulation.callers.model.counts, uniquingKeysWith: +)
        }
        print("Seeds \(seeds) survived \(takeovers) takeovers.")
        report(counts, of: seeds)
    }

    @Test func aClusterFailsWithoutFencing() {
        #expect(throws: Violation.self) {
            for seed in 1...20 {
                let simulation = ClusterSimulation(seed: seed)
                simulation.database.isFenced = false
                try simulation.run(steps: 3000)
            }
        }
    }

    @Test func erasureRestoreAndRepairSurviveRandomFaults() throws {
        let seeds = try seeds()
        var counts: [MaintenanceSimulation.Step: Int] = [:]
        for seed in stride(from: seeds.lowerBound, through: seeds.upperBound, by: 4) {
            let simulation = MaintenanceSimulation(seed: seed)
            do { try simulation.run(steps: 40) } catch {
                Issue.record("SEEDS=\(seed): \(error)")
                continue
            }
            counts.merge(simulation.counts, uniquingKeysWith: +)
        }
        let done = [.erase, .restore, .repair].map { counts[$0] ?? 0 }
        print("Seeds \(seeds) survived \(done[0]) erasures, \(done[1]) restores and \(done[2]) repairs.")
    }

    @Test func maintenanceFailsWithoutTheDirectorySync() {
        #expect(throws: (any Error).self) {
            for seed in 1...20 {
                let simulation = MaintenanceSimulation(seed: seed)
                simulation.disk.omission = .directorySync
                try simulation.run(steps: 40)
            }
        }
    }

    @Test func changesAreLostIfACopyOfADeviceKeepsItsName() {
        let violation = #expect(throws: Violation.self) {
            for seed in 1...200 {
                let simulation = Simulation(seed: seed)
                simulation.callers.model.sharedList.storesRuns = true
                try simulation.run(crashes: Self.crashesPerSeed)
            }
        }
        #expect(violation?.description.contains("were stored as") == true)
    }

    @Test func survivesRandomFaults() throws {
        let seeds = try seeds()
        var crashes = 0
        var startsFromCheckpoint = 0
        var deviceChanges = 0
        var counts: [Model.Count: Int] = [:]
        for seed in seeds {
            let simulation = Simulation(seed: seed)
            do { try simulation.run(crashes: Self.crashesPerSeed) } catch {
                Issue.record("SEEDS=\(seed): \(error)")
                continue
            }
            crashes += simulation.crashes
            counts.merge(simulation.callers.model.counts, uniquingKeysWith: +)
            deviceChanges += simulation.callers.model.sharedList.made.values.joined().count
            startsFromCheckpoint += simulation.startsFromCheckpoint
        }
        print("Seeds \(seeds) survived \(crashes) crashes, and \(startsFromCheckpoint) checkpoints equalled a replay.")
        print("Devices made \(deviceChanges) changes to their favorites, and each was applied once.")
        #expect(startsFromCheckpoint > 0 && deviceChanges > 0 || seeds.count < 100)
        report(counts, of: seeds)
    }

    /// Every engine holds its disk or its database, so one that is left would keep that alive.
    @Test func aRunLeavesNothingInMemory() throws {
        for seed in 1...4 {
            weak var disk: SimulatedDisk?
            weak var database: ModelDatabase?
            weak var model: Model?
            do {
                let (alone, cluster) = (Simulation(seed: seed), ClusterSimulation(seed: seed))
                (disk, model, database) = (alone.disk, alone.callers.model, cluster.database)
                try alone.run(crashes: Self.crashesPerSeed)
                try cluster.run(steps: 500)
            }
            #expect(disk == nil && model == nil && database == nil, "seed \(seed)")
        }
    }

    @Test(arguments: SimulatedDisk.Fault.allCases) func survivesAFaultAtEveryCall(fault: SimulatedDisk.Fault) throws {
        let (seed, steps) = (3, 200)
        var call = 0
        while true {
            call += 1
            let simulation = Simulation(seed: seed)
            simulation.disk.plan = (call, fault)
            do { try simulation.run(steps: steps) } catch { Issue.record("at call \(call): \(error)") }
            guard simulation.disk.faultsStruck > 0 else {
                #expect(simulation.disk.files.keys.count { $0.hasSuffix(".jsonl") } > 2, "it must meet new segments")
                return
            }
        }
    }

    @Test(arguments: [SimulatedDisk.Omission.sync, .directorySync, nil])
    func failsWithoutTheSyncTheDirectorySyncOrTheKeyCheck(omission: SimulatedDisk.Omission?) {
        let error = #expect(throws: (any Error).self) {
            for seed in 1...20 {
                let simulation = Simulation(seed: seed)
                simulation.disk.omission = omission
                simulation.callers.ignoresKeys = omission == nil
                try simulation.run(crashes: Self.crashesPerSeed)
            }
        }
        // The model finds a broken promise, or the daemon finds that synced records are gone.
        let isDamage = if case JournalError.damaged? = error { true } else { false }
        #expect(error is Violation || isDamage)
    }
}
