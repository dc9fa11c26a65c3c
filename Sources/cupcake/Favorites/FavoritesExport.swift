import Arguments
import CupcakeClient
import JSON
import Posix

extension Command {
    static let favoritesExport = Command(
        "export", summary: "Write the favorites as a JSON array of ids",
        operands: [Operand("FILE", help: "Where to write (standard output)", count: .optional, completion: .file)],
        options: [.user], examples: ["cupcake favorites export favorites.json"]
    ) { session in
        _ = try await SavedFavorites(session).connect()
        let ids = try await session.fetch(session.favorites).resorts
        let list = JSONWriter.bytes { $0.array { writer in for id in ids { writer.value(id) } } } + [0x0A]
        guard let path = session.given.operands.first, path != "-" else {
            return try Screen.output.write(json: String(decoding: list, as: UTF8.self))
        }
        try save(list, to: path, access: .usual)
        Screen.error.say(["Wrote \(counted(ids.count, "favorite")) to \(path)."])
    }
}
