import CupcakeCore
import Journal

@testable import CupcakeServer
@testable import TestSupport

/// A shop's life from one seed: callers that retry, subscribers that lose messages, and a disk that does its worst.
final class Simulation {
    let disk: SimulatedDisk
    let callers: Callers
    private(set) var crashes = 0
    private(set) var startsFromCheckpoint = 0
    private let dice: Dice
    private let segmentSize: Int
    private let writesOrderFiles: Bool
    private let file = SettingsFile(editing: "address")
    private var rig: Rig?
    private var clock = Moment(secondsSince1970: Rig.start, elapsedMilliseconds: 0)

    init(seed: Int) {
        dice = Dice(seed: seed)
        disk = SimulatedDisk(dice: dice)
        segmentSize = dice.pick([600, 2000, 8000])
        writesOrderFiles = seed % 2 == 0
        callers = Callers(dice: dice, seed: seed)
    }

    /// Random faults, until the daemon has been brought down this often.
    func run(crashes wanted: Int) throws {
        try quietly {
            while crashes < wanted {
                if disk.plan == nil, disk.struck == nil {
                    disk.plan = (
                        disk.calls + 1 + dice.below(dice.pick([10, 120])), dice.pick(SimulatedDisk.Fault.allCases)
                    )
                }
                try step()
            }
            try finish()
        }
    }

    /// Only the fault that `disk.plan` holds, and power cuts at set times, so that it also meets recovery.
    func run(steps: Int) throws {
        try quietly {
            for index in 1...steps {
                try step()
                if index == steps / 2 || index == steps { crash(cuttingPower: true) }
            }
            try finish()
        }
    }

    private func crash(cuttingPower: Bool) {
        if cuttingPower { disk.cutPower() }
        if disk.hasStoppedProcess { disk.heal() }
        stop()
        crashes += 1
    }

    private func stop() {
        callers.disconnect(from: rig)
        rig.take()?.end(cutOffFrom: disk)
    }

    private func open() throws -> Rig {
        let faultsBefore = disk.faultsStruck
        let rig = try Rig(disk, settings: file.members, dice: dice, segmentSize: segmentSize, now: clock) {
            $0.writesOrderFiles = writesOrderFiles
            $0.checkpointSpacing = 5
        }
        if disk.faultsStruck > faultsBefore { file.mayBeOverruled = true }
        return rig
    }

    private func start() throws {
        let faultsBefore = disk.faultsStruck
        // If the disk fails, the service manager tries again. Nothing else may keep the daemon from starting.
        do { rig = try open() } catch JournalError.system { return }
        guard let rig else { return }
        callers.connect(to: rig)
        guard disk.struck == nil, dice.one(in: 2) else { return }
        let plan = disk.plan.take()
        let calls = disk.calls
        // A fault may have kept this start from reading its memory of the settings file, which a replay would read.
        if rig.engine.store.checkpointSequence > 0, disk.faultsStruck == faultsBefore {
            try rig.demandSameAsReplay(
                of: disk, settings: file.members, segmentSize: segmentSize, alsoAsking: callers.model.privateRequests)
            startsFromCheckpoint += 1
        }
        try audit(rig)
        disk.plan = plan.map { ($0.call + disk.calls - calls, $0.fault) }
    }

    private func audit(_ rig: Rig) throws {
        try callers.model.audit(rig, disk: disk)
        try file.audit(rig)
    }

    private func step() throws {
        if disk.struck == .failForGood, dice.one(in: 40) {
            if dice.one(in: 3) { crash(cuttingPower: dice.one(in: 2)) }
            disk.heal()
        }
        if let rig { try move(rig) } else { try start() }
        if disk.hasStoppedProcess { crash(cuttingPower: disk.struck == .powerCut) }
        guard let rig else { return }
        clock = rig.engine.now
        try callers.deliver(from: rig)
    }

    private func move(_ rig: Rig) throws {
        switch dice.below(24) {
        case 0..<16:
            rig.stepOneThread(by: dice)
        case 16 where dice.one(in: 3):
            let step = dice.one(in: 4) ? dice.pick([-90_000, -5, 86400, 86400]) : 0
            if step != 0 { callers.model.hasClockStepped = true }
            rig.wait(seconds: 1, step: step)
            callers.pass(seconds: 1)
            try callers.sendHeartbeats(from: rig)
        case 17 where dice.one(in: 20) && rig.engine.isIdle:
            try? rig.engine.store.log.close()
            _ = dice.one(in: 2) && file.edit(beside: rig)
            stop()
        case 18 where dice.one(in: 10):
            try file.tryToUndoTheOwner(on: rig)
            guard file.edit(beside: rig) else { return }
            try file.reload(rig)
            callers.model.counts[.fileEdits, default: 0] += 1
        default:
            callers.letOneAct(on: rig)
        }
    }

    /// Once the faults stop, everything converges, and a power cut loses nothing.
    private func finish() throws {
        callers.isCalm = true
        disk.plan = nil
        disk.heal()
        if rig == nil { try start() }
        guard let rig else { throw Violation(description: "the daemon does not start") }
        try callers.finish(on: rig) { rig.wait(seconds: 30) }
        try audit(rig)
        rig.run(seconds: 5)
        try demand(
            rig.engine.status.problems.allSatisfy {
                $0.contains("held") || $0.contains("stuck") || $0.contains("clock")
                    || file.mayBeOverruled && $0.contains("file differs")
            },
            "\(rig.engine.status.problems)")
        if writesOrderFiles { try callers.model.auditOrderFiles(rig, disk: disk) }
        try open().demandSameAsReplay(
            of: disk, settings: file.members, segmentSize: segmentSize, alsoAsking: callers.model.privateRequests)
        disk.cutPower()
        try audit(try open())
        stop()
        _ = try Maintenance(disk: disk).verify()
    }
}
