import Glibc
import Posix

private let target = FuzzTarget(rawValue: environment("FUZZ_TARGET") ?? "") ?? .json

/// Writes the seeds into the working directory, which is the corpus.
@_cdecl("LLVMFuzzerInitialize")
public func start() -> CInt {
    do {
        for (index, seed) in try target.seeds.enumerated() {
            try File("seed-\(index)", flags: O_WRONLY | O_CREAT | O_TRUNC).write(seed, at: 0)
        }
    } catch { fatalError("\(error)") }
    return 0
}

/// What libFuzzer calls with each input.
@_cdecl("LLVMFuzzerTestOneInput")
public func test(_ start: UnsafePointer<UInt8>?, _ count: Int) -> CInt {
    do { try target.check(Array(UnsafeBufferPointer(start: start, count: count))) } catch { fatalError("\(error)") }
    return 0
}
