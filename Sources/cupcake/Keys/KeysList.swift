import CupcakeClient
import CupcakeProtocol

extension Command {
    static let keysList = Command(
        "list", summary: "Show the server's public key and the clients", options: [ClientsFile.option],
        examples: ["cupcake keys list"]
    ) { session in
        let file = try await ClientsFile(session)
        let clients = try file.read()
        let table = Table.lines(
            [.init("Client"), .init("Role"), .init("Public key")],
            clients.map { [Line($0.name), Line($0.role.rawValue), Line($0.publicKey)] })
        let heading: [Line] = file.serverKey.map { ["Server key: \($0)", ""] } ?? []
        let count = Line("\(counted(clients.count, "key")) in \(file.path)", .faint)
        try session.show(json: file.json(clients), or: heading + table + [count])
    }
}
