import Arguments
import CupcakeClient
import Posix

private let nameOperand = Operand("NAME", help: "The name that the person signs in with")
private let roleNames = StaffRole.all.map(\.rawValue)
private let roleOption = Option(
    "role", value: "ROLE", help: "\(listed(roleNames, with: "or")); a new person needs one",
    completion: .words(roleNames))
private let pinOption = Option("set-pin", help: "Ask for a six-digit PIN, or read it from standard input")

extension Command {
    static let staffList = Command("list", summary: "Show the staff and their roles", examples: ["cupcake staff list"])
    {
        session in
        try await session.show(.staff, table)
    }

    static let staffPut = Command(
        "put", summary: "Add a person, or change their role or PIN",
        details: """
            A person needs a PIN to sign in on a device. It is never an argument, since other users and the shell's
            history can see those. A new PIN signs the person out everywhere.
            """,
        operands: [nameOperand], options: [roleOption, pinOption],
        examples: ["cupcake staff put Baker --role kitchen --set-pin", "cupcake staff put Baker --role counter"]
    ) { session in
        let name = session.given.operands[0]
        let given = try session.given.value(roleOption, expected: listed(roleNames, with: "or")) { typed in
            StaffRole.all.first { $0.rawValue == typed.lowercased() }
        }
        let known = try await session.fetch(.staff).first { $0.name.lowercased() == name.lowercased() }
        guard let role = given ?? known?.role else {
            throw UsageError("a new person needs --role \(listed(roleNames, with: "or"))")
        }
        let pin = try session.given.has(pinOption) ? readPIN() : nil
        try await session.show(.putPerson(name, role: role, pin: pin), table)
    }

    static let staffRemove = Command(
        "remove", summary: "Remove a person, and sign them out everywhere", details: "Histories keep their name.",
        operands: [nameOperand], examples: ["cupcake staff remove Baker"]
    ) { session in
        try await session.show(.removePerson(session.given.operands[0]), table)
    }
}

private func table(of staff: [Person]) -> [Line] {
    guard !staff.isEmpty else { return ["Nobody is on the staff. `cupcake staff put` adds a person."] }
    return Table.lines(
        [.init("Name", .text), .init("Role"), .init("PIN")],
        staff.map { [Line($0.name), Line($0.role.rawValue), $0.hasPIN ? "set" : Line("none", .caution)] })
}

/// On a terminal the PIN is not shown, so it is asked for twice.
private func readPIN() throws -> String {
    func read(after question: String) throws -> String {
        let line = try Console.inputIsTerminal ? Console.readHiddenLine(after: question) : readLine()
        guard let line else { throw CommandError(.refused, "the input had no PIN, so nothing was done") }
        return line.trimmed
    }
    let pin = try read(after: "PIN: ")
    guard try !Console.inputIsTerminal || read(after: "Again: ") == pin else {
        throw CommandError(.refused, "the two PINs differ, so nothing was done")
    }
    return pin
}
