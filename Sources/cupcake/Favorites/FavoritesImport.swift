import Arguments
import CupcakeClient
import CupcakeProtocol
import CupcakeValues
import JSON

extension Command {
    static let favoritesImport = Command(
        "import", summary: "Add the favorites in a file",
        details: """
            The file is a JSON array of resort ids, as the SnowSeeker app saves them. An id that the catalog lacks is
            reported and does not stop the others; the exit status is then 1.
            """,
        operands: [Operand("FILE", help: "The file, or - for standard input", completion: .file)],
        options: [.user, .encoding],
        examples: ["cupcake favorites import favorites.json"]
    ) { session in
        let path = session.given.operands[0]
        guard let ids = [String](json: try JSON(savedAt: path, encoding: session.given.encoding())) else {
            throw CommandError(malformedFile: path, #"must be a list of resort ids, such as ["les-trois-vallees"]"#)
        }
        let saved = try SavedFavorites(session)
        let catalog = try await saved.connect().catalog
        let known = Set(catalog.map(\.id) + (try await session.fetch(session.favorites).resorts))
        if ids.isEmpty { Screen.error.say(["The file lists no resorts."]) }
        try await session.setFavorites(ids.filter(known.contains), in: catalog) { _ in true }
        await saved.refresh()
        let unknown = Set(ids).subtracting(known).sorted()
        guard !unknown.isEmpty else { return }
        var failure = CommandError(.refused, "skipped \(counted(unknown.count, "id")) that the catalog lacks")
        for id in unknown.prefix(20) {
            do { _ = try ResortCatalog(catalog).resort(withID: id) } catch { failure.details.append("\(error)") }
        }
        throw failure
    }
}
