import Foundation
import JSON
import Testing

@testable import TestSupport

struct JSONTests {
    private indirect enum Value: Codable, Equatable {
        case null
        case flag(Bool)
        case number(Int)
        case text([UInt8])
        case list([Value])
        case object([String: Value])

        init(_ dice: Dice, depth: Int = 0) {
            func text() -> String {
                let scalars = (0..<dice.below(20)).map { _ in dice.below(dice.pick([0x20, 0x80, 0x100, 0x110000])) }
                return String(String.UnicodeScalarView(scalars.compactMap(Unicode.Scalar.init)))
            }
            self =
                switch dice.below(depth < 4 ? 6 : 4) {
                case 0: .null
                case 1: .flag(dice.one(in: 2))
                case 2: .number(Int(truncatingIfNeeded: dice.next()) >> (4 + dice.below(60)))
                case 3: .text(Array(text().utf8))
                case 4: .list((0..<dice.below(5)).map { _ in Value(dice, depth: depth + 1) })
                default:
                    .object(
                        .init(
                            uniqueKeysWithValues: (0..<dice.below(5)).map {
                                ("\($0)" + text(), Value(dice, depth: depth + 1))
                            }))
                }
        }

        init(_ json: JSON) {
            self =
                switch json.kind {
                case .null: .null
                case .bool: .flag(json.bool == true)
                case .number: json.int.map(Value.number) ?? .null
                case .string: .text(json.withUTF8(Array.init))
                case .array: .list(json.array?.map(Value.init) ?? [])
                case .object:
                    .object(.init(uniqueKeysWithValues: json.members.map { ($0.key.string ?? "", Value($0.value)) }))
                }
        }

        init(from decoder: any Decoder) throws {
            let box = try decoder.singleValueContainer()
            self =
                try box.decodeNil()
                ? .null
                : (try? .flag(box.decode(Bool.self))) ?? (try? .number(box.decode(Int.self)))
                    ?? (try? .text(Array(box.decode(String.self).utf8))) ?? (try? .list(box.decode([Value].self)))
                    ?? .object(box.decode([String: Value].self))
        }

        func encode(to encoder: any Encoder) throws {
            var box = encoder.singleValueContainer()
            switch self {
            case .null: try box.encodeNil()
            case .flag(let value): try box.encode(value)
            case .number(let value): try box.encode(value)
            case .text(let value): try box.encode(String(decoding: value, as: UTF8.self))
            case .list(let value): try box.encode(value)
            case .object(let value): try box.encode(value)
            }
        }
    }

    @Test func readsWhatFoundationWritesAndWritesWhatItReads() throws {
        for seed in 1...1000 {
            let value = Value(Dice(seed: seed))
            let json = try JSON(parsing: Array(JSONEncoder().encode(value)))
            try #require(Value(json) == value, "seed \(seed)")
            let written = JSONWriter.bytes { $0.value(json) }
            try #require(JSONDecoder().decode(Value.self, from: Data(written)) == value, "seed \(seed)")
            try #require(!written.contains { $0 < 0x20 || $0 == 0x7F }, "seed \(seed)")
        }
    }

    @Test(.enabled(if: OutsideData.isPresent)) func agreesWithTheJSONTestSuite() throws {
        let names = try OutsideData.names(in: "json-test-suite").filter { $0.hasSuffix(".json") }
        #expect(names.count > 200)
        for name in names {
            let isRead = (try? JSON(parsing: OutsideData.bytes("json-test-suite/\(name)"))) != nil
            #expect(isRead == (name.hasPrefix("y_") && !name.contains("duplicated_key")), "\(name)")
        }
    }

    @Test(
        arguments: [
            ("12", 12), ("12.0", 12), ("1.2e1", 12), ("1200e-2", 12), ("-0", 0), ("0e999999999999", 0), ("-7", -7),
            ("12.5", nil), ("1e999", nil), ("1e-1", nil), (String(repeating: "9", count: 30), nil),
        ] as [(String, Int?)])
    func readsWholeNumbersExactly(text: String, value: Int?) throws {
        #expect(try JSON(parsing: Array(text.utf8)).int == value)
    }

    @Test(arguments: [
        (#"{"a":1,"\u0061":2}"#, JSONError.Problem.duplicateKey, 7), (#"["\ud800"]"#, .loneSurrogate, 2),
        (String(repeating: "[", count: 33), .tooDeep, 32), ("[1,]", .expected("a value after the comma"), 3),
    ])
    func namesTheFaultAndItsOffset(text: String, problem: JSONError.Problem, offset: Int) {
        let error = #expect(throws: JSONError.self) { try JSON(parsing: Array(text.utf8)) }
        #expect(error?.problem == problem && error?.offset == offset)
    }

    @Test func writesWholeNumbersOfEveryLength() {
        let powers = sequence(first: 1) { $0 <= Int.max / 10 ? $0 * 10 : nil }
        let numbers = powers.flatMap { [$0, $0 - 1, -$0, 1 - $0] } + [.min, .max]
        let written = JSONWriter.object { $0.array("n", numbers) { $0.value($1) } }
        #expect(written == Array("{\"n\":[\(numbers.map(String.init).joined(separator: ","))]}".utf8))
    }

    /// Text is looked at eight bytes at a time, and then byte by byte.
    @Test(arguments: 1...33)
    func noticesOneOddByteAnywhere(length: Int) {
        let plain = (0..<length).map { UInt8(ascii: "#") + UInt8($0) }
        plain.withUnsafeBufferPointer { text in
            #expect(text.isPlainText)
            for position in 0..<length {
                for byte in UInt8.min...UInt8.max {
                    var other = plain
                    other[position] = byte
                    let isPlain = (0x20...0x7E).contains(byte) && !"\"\\".utf8.contains(byte)
                    #expect(other.withUnsafeBufferPointer(\.isPlainText) == isPlain)
                }
            }
        }
    }
}
