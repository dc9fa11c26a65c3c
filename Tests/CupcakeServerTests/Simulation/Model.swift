import CupcakeCore
import CupcakeProtocol
import JSON

@testable import CupcakeServer
@testable import TestSupport

/// A value that one caller changes, a step at a time, while anyone reads it.
final class Register {
    private var history: [[String]] = [[]]
    /// Someone has been shown this step, so no later read may show an earlier one.
    private(set) var floor = 0

    var latest: [String] { history[history.count - 1] }

    func propose(_ value: [String]) { history.append(value) }

    func confirm() { floor = history.count - 1 }

    func observe(_ value: [String], askedAtFloor asked: Int) throws {
        guard let step = history[asked...].firstIndex(of: value) else {
            throw Violation(description: "\(value) was shown, but only \(history[asked...]) can be right")
        }
        floor = max(floor, step)
    }
}

/// Everything that callers and subscribers have been told, and so everything that the daemon must stand by.
final class Model {
    /// What a test counts, to be sure that its runs have met it.
    enum Count: CaseIterable { case patches, fileEdits, walkIns, soldOutRefusals, signIns }

    static let capacity = 400
    static let ordersInSlot = 3
    static let dailyLimits = ["Strawberry": 30, "Loaf": 3]
    static let cake = """
        {"name":"Cake","cents":3000,"allergens":["egg"],"messageLength":40,
          "options":[{"name":"Size","choices":[{"name":"Large","cents":900}]}]}
        """
    static let settings = """
        "menu":{"extras":[{"name":"Gold","cents":75}],
          "flavors":[{"name":"Vanilla"},{"name":"Strawberry","dailyLimit":30},{"name":"Chocolate","surchargeCents":100}],
          "products":[{"name":"Loaf","cents":450,"dailyLimit":3},\(cake)]},
        "tax":{"default":"all","classes":{"all":[{"name":"GST","percent":5},{"name":"QST","percent":9.975}]}},
        "shop":{"dailyCapacity":\(capacity),"handovers":["delivery","pickup"],
          "slots":[{"handover":"pickup","from":"22:00","until":"24:00","minutes":60,"maxOrders":\(ordersInSlot)}]}
        """
    static let users = ["one", "two"]

    let favorites = Dictionary(uniqueKeysWithValues: users.map { ($0, Register()) })
    let sharedList = SharedList()
    let sandwiches = Register()
    let soldOut = Register()
    let shopName = Register()
    let staff = Register()
    /// By id, each picture in base64.
    var pictures: [String: String] = [:]
    var credentials: [Credential] = []
    var hasClockStepped = false
    var counts: [Count: Int] = [:]
    /// By revision, the entry that the history of the settings has shown.
    private var settingsHistory: [Int: String] = [:]
    var endedDays = EndedDays()
    var cancellationsTried: Set<Int> = []
    /// The orders that may have gone back from `ready`.
    var undoingsTried: Set<Int> = []
    /// By order number, the most amendments, and the most payments and credits, that it has been shown with.
    private var changeCounts: [Int: (revision: Int, payments: Int)] = [:]
    private var ids: [Int: String] = [:]
    private var numbersByName: [String: Int] = [:]
    private var statuses: [Int: OrderStatus] = [:]
    private var finishers: [Int: String] = [:]
    private var erased: Set<Int> = []
    /// The names whose erasure has been confirmed.
    var forgotten: [String] = []

    /// The items for a cake with a message, and perhaps some loaves.
    static func products(piping message: String, loaves: Int) -> String {
        #"{"product":"Cake","quantity":1,"choices":{"Size":"Large"},"message":"\#(message)"}"#
            + (loaves == 0 ? "" : #",{"product":"Loaf","quantity":\#(loaves)}"#)
    }

    func observe(_ order: Order, placedAs name: String? = nil) throws {
        try demand(ids[order.number] ?? order.id == order.id, "order \(order.number) has had two ids")
        ids[order.number] = order.id
        let counts = changeCounts[order.number] ?? (1, 0)
        changeCounts[order.number] = (
            max(counts.revision, order.revision), max(counts.payments, order.payments.count + order.credits.count)
        )
        if order.isErased { erased.insert(order.number) }
        if let name = name ?? (order.isErased ? nil : order.isWalkIn ? order.items[0].message : order.name) {
            try demand(numbersByName[name] ?? order.number == order.number, "\(name)'s order was doubled")
            numbersByName[name] = order.number
        }
        observe(order.summary)
    }

    /// An order goes back and forth until it is ready, but never back after that.
    func observe(_ order: OrderSummary) {
        if Self.progress(order.status) >= Self.progress(statuses[order.number] ?? .accepted) {
            statuses[order.number] = order.status
        }
    }

    func observeFinish(of number: Int, by lease: String) throws {
        try demand(
            finishers[number] ?? lease == lease || undoingsTried.contains(number),
            "order \(number) was finished by two workers")
        finishers[number] = lease
    }

    /// The history only grows.
    func observe(history reply: JSON) throws {
        for entry in reply["history"]?.array ?? [] {
            let shown = settingsHistory.updateValue(entry.text, forKey: entry["revision"]?.int ?? 0)
            try demand(
                shown ?? entry.text == entry.text, "the settings' history had \(shown ?? ""), and has \(entry.text)")
        }
    }

    func isAtMercyOfClock(_ credential: Credential) -> Bool { credential.isShortLived && hasClockStepped }

    /// The requests for what only this run's callers can name.
    var privateRequests: [String] {
        pictures.keys.sorted().map { #"{"op":"images.get","image":"\#($0)"}"# } + credentials.map(\.proof)
    }

    private static func progress(_ status: OrderStatus) -> Int { status == .ready ? 1 : status.isOpen ? 0 : 2 }

    /// Holds everything that the daemon has against everything that it has said.
    func audit(_ rig: Rig, disk: SimulatedDisk) throws {
        let page = try rig.ask(#"{"op":"order.list","limit":1000}"#)
        let orders = page["orders"]?.array?.compactMap(Order.init(json:)) ?? []
        try demand(page.code == "ok" && page["next"] == nil, "the list is \(page.text)")
        try demand(orders.map(\.number) == orders.indices.map { $0 + 1 }, "the numbers have a gap")
        for (number, status) in statuses {
            try demand(number <= orders.count, "order \(number) was shown, and is lost")
            let now = orders[number - 1]
            let isKept = Self.progress(now.status) >= Self.progress(status) && (status.isOpen || now.status == status)
            try demand(
                isKept || status == .ready && undoingsTried.contains(number),
                "order \(number) was shown as \(status), and is \(now.status)")
            try demand(now.isErased || !erased.contains(number), "order \(number) is no longer erased")
        }
        for order in orders {
            let counts = changeCounts[order.number] ?? (1, 0)
            try demand(
                order.revision >= counts.revision && order.payments.count + order.credits.count >= counts.payments,
                "order \(order.number) lost a change")
            try observe(order)
            if order.isWalkIn { try order.demandWholeSale() }
        }

        let live = orders.filter { $0.status != .cancelled }
        for (day, items) in Dictionary(live.map { ($0.dueDate, $0.items) }, uniquingKeysWith: +) {
            func count(where isCounted: (OrderItem) -> Bool) -> Int {
                items.filter(isCounted).map(\.quantity).reduce(0, +)
            }
            try demand(count { $0.flavor != nil } <= Self.capacity, "\(day) is over capacity")
            for (name, limit) in Self.dailyLimits {
                try demand(count { $0.menuName == name } <= limit, "\(name) is oversold on \(day)")
            }
        }
        let slots = Dictionary(
            live.compactMap { order in order.slot.map { ("\(order.dueDate) \($0)", 1) } }, uniquingKeysWith: +)
        try demand(slots.values.allSatisfy { $0 <= Self.ordersInSlot }, "a slot is oversold")
        try rig.auditBooks()
        for basis in [BookBasis.placed, .paid] where !orders.isEmpty {
            try endedDays.observe(try rig.books(#","by":"\#(basis)""#), by: basis, today: rig.engine.now.today)
        }
        for name in forgotten + credentials.map(\.secret) + [Manager.pin] {
            for (path, bytes) in disk.files where bytes.contains(run: Array(name.utf8)) {
                throw Violation(
                    description: "\(name) is in \(path): \(String(decoding: bytes, as: UTF8.self).debugDescription)")
            }
        }

        for (user, register) in favorites {
            let list = try rig.ask(#"{"op":"favorites.get","user":"\#(user)"}"#)
            try register.observe(Self.value(in: list), askedAtFloor: register.floor)
        }
        for (register, op) in [
            (sandwiches, "sandwiches.get"), (soldOut, "menu.get"), (shopName, "settings.get"), (staff, "staff.list"),
        ] {
            try register.observe(Self.value(in: rig.ask(#"{"op":"\#(op)"}"#)), askedAtFloor: register.floor)
        }
        try auditSettingsAndCredentials(rig)
    }

    private func auditSettingsAndCredentials(_ rig: Rig) throws {
        let history = try rig.ask(#"{"op":"settings.history"}"#)
        let latest = history["history"]?.array?.first?["revision"]?.int ?? 0
        try demand(settingsHistory.keys.allSatisfy { $0 <= latest }, "a revision of the settings is lost")
        try observe(history: history)
        for (id, data) in pictures.sorted(by: <) {
            try demand(
                rig.ask(#"{"op":"images.get","image":"\#(id)"}"#)["data"]?.string == data, "picture \(id) is lost")
        }
        for credential in credentials where credential.standing != .inDoubt {
            let reply = try rig.ask(credential.proof)
            let isRight =
                credential.standing == .live
                ? reply.code == "ok" || isAtMercyOfClock(credential) : reply.code == "forbidden"
            try demand(isRight, "\(credential.proof) is \(credential.standing), and gave \(reply.text)")
        }
    }

    func auditOrderFiles(_ rig: Rig, disk: SimulatedDisk) throws {
        let files = disk.files
        for order in try rig.ask(#"{"op":"order.list","limit":1000}"#)["orders"]?.all(Order.init(json:)) ?? [] {
            let filed = (try? JSON(parsing: files[OrderFolder.path(of: order)] ?? [])).flatMap(Order.init(json:))
            try demand(filed == order, "the file of order \(order.number) is missing or old")
        }
    }

    /// The shop's name, the staff, the resorts, the sandwiches' ids or the sold-out flavors in a reply.
    static func value(in reply: JSON) -> [String] {
        if let settings = reply["settings"] { return [settings["shop"]?["name"]?.string].compactMap(\.self) }
        if let staff = reply["staff"]?.all(Person.init(json:)) {
            return staff.filter { $0.name != Manager.signer }.map { "\($0.name) \($0.role.rawValue)" }.sorted()
        }
        return reply["resorts"].flatMap([String].init(json:)) ?? reply["sandwiches"]?.array?.compactMap {
            $0["id"]?.string
        }
            ?? reply["menu"].flatMap(Menu.init(json:))?.flavors.filter(\.isSoldOut).map(\.name) ?? ["no value"]
    }
}
