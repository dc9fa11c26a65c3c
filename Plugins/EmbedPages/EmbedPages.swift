import Foundation
import PackagePlugin

/// Builds every file in a target's `Pages` folder, and `docs/openapi.yaml`, into the program.
@main
struct EmbedPages: BuildToolPlugin {
    func createBuildCommands(context: PluginContext, target: any Target) throws -> [Command] {
        let folder = target.directoryURL.appending(path: "Pages")
        // Editors keep their backups and locks beside the files, under names such as `.shop.js.swp` and `shop.js~`.
        let names = try FileManager.default.subpathsOfDirectory(atPath: folder.path)
            .filter { $0.wholeMatch(of: /[\w\/-]+\.[a-z]+/) != nil }.sorted()
        let description = context.package.directoryURL.appending(path: "docs/openapi.yaml")
        let files = names.map { ($0, folder.appending(path: $0)) } + [("openapi.yaml", description)]
        let script = context.package.directoryURL.appending(path: "Plugins/EmbedPages/embed")
        let output = context.pluginWorkDirectoryURL.appending(path: "BuiltInFiles.swift")
        return [
            .buildCommand(
                displayName: "Embedding the pages", executable: script,
                arguments: [output.path] + files.flatMap { [$0, $1.path] }, inputFiles: [script] + files.map(\.1),
                outputFiles: [output])
        ]
    }
}
