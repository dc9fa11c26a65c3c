import Arguments
import CupcakeClient
import CupcakeProtocol
import ZeroMQ

private let roleOption = Option(
    "role", value: "ROLE", help: "customer (the default for a new name), kitchen, counter, owner or staff",
    completion: .words(Role.names))

extension Command {
    static let keysAdd = Command(
        "add", summary: "Let a client in",
        details: """
            It edits the daemon's list of clients and reloads the daemon. A name may have a second key while that
            replaces the first. Adding a key again changes its name's role.
            """,
        operands: [
            Operand("NAME", help: "What to call the client; its favorites go by this name"),
            Operand("KEY", help: "The public key that `keys new` printed") { CurveKey(z85: $0) != nil },
        ],
        options: [roleOption, ClientsFile.option],
        examples: ["cupcake keys add till-1 'k8Wc!x0Pq7Lm:2Ty^5Bv+9Hd/4Fs=6Gj.1ZarN3]'"]
    ) { session in
        let name = session.given.operands[0]
        guard Text.isName(name) else { throw UsageError("NAME \(Text.nameRule)") }
        let key = try CurveKey(typed: session.given.operands[1], for: "KEY").z85
        let chosenRole: Role? = try session.given.choice(roleOption)
        let file = try await ClientsFile(session)
        guard key != file.serverKey else {
            throw CommandError(.refused, "that is the server's key; give the one that `keys new` printed on the client")
        }
        try await file.edit { clients in
            if let holder = clients.first(where: { $0.publicKey == key && $0.name != name }) {
                throw CommandError(.refused, "that key is already \(holder.name)'s; give each client a key of its own")
            }
            let others = clients.filter { $0.name == name && $0.publicKey != key }.map(\.publicKey)
            let role = chosenRole ?? clients.first { $0.name == name }?.role ?? .customer
            clients.removeAll { $0.name == name }
            clients += (others + [key]).map { ClientList.Client(name: name, role: role, publicKey: $0) }
            for other in others {
                Screen.error.warn("\(name)'s older key works until: cupcake keys revoke \(shellQuoted(other))")
            }
            return "Added \(name) with the role \(role.rawValue)."
        }
    }
}
