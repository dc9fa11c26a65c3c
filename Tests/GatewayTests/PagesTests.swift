import Testing

@testable import cupcake_web

struct PagesTests {
    /// The path of each file that a script imports, once for each importer.
    private let importedPaths = builtInFiles.flatMap { path, text in
        text.matches(of: /from "(\.[^"]+)"/).map { match in
            match.1.split(separator: "/").reduce(into: path.split(separator: "/").dropLast()) { parts, part in
                if part == ".." { parts = parts.dropLast() } else if part != "." { parts.append(part) }
            }.joined(separator: "/")
        }
    }

    @Test func everyImportedScriptIsBuiltIn() {
        #expect(importedPaths.contains("shared/staff.js"))
        #expect(importedPaths.filter { builtInFiles[$0] == nil } == [])
    }

    /// Safari runs the second importer of a module without waiting for the module's top-level `await`.
    @Test func noImportedScriptAwaitsAtItsTopLevel() {
        for path in Set(importedPaths) {
            let topLevelLines = builtInFiles[path, default: ""].split(separator: "\n").filter {
                $0.first?.isLetter == true
            }
            #expect(topLevelLines.filter { $0.contains("await ") && !$0.contains("async ") } == [], "\(path)")
        }
    }
}
