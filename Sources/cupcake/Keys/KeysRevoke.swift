import Arguments
import CupcakeClient
import CupcakeProtocol
import ZeroMQ

extension Command {
    static let keysRevoke = Command(
        "revoke", summary: "Shut a client out",
        details: "It reloads the daemon, after which even an open connection gets no more answers or broadcasts.",
        operands: [
            Operand("CLIENT", help: "A name, for all of its keys, or one public key") { CurveKey(z85: $0) != nil }
        ],
        options: [ClientsFile.option], examples: ["cupcake keys revoke till-1"]
    ) { session in
        let text = session.given.operands[0]
        try await ClientsFile(session).edit { clients in
            let revoked = clients.filter { $0.name == text || $0.publicKey == text }
            guard let name = revoked.first?.name else {
                let hint = Text.suggestion(for: text, among: clients.map(\.name))
                throw Refusal(.notFound, "there is no such client\(hint.isEmpty ? "; see `cupcake keys list`" : hint)")
            }
            clients.removeAll(where: revoked.contains)
            return "Revoked \(counted(revoked.count, "key")) of \(name)."
        }
    }
}
