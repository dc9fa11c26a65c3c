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
    static let capacity = 400
    static let ordersInSlot = 3
    static let settings = """
        "menu":{"extras":[{"name":"Gold","cents":75}]},
        "tax":{"default":"all","classes":{"all":[{"name":"GST","percent":5},{"name":"QST","percent":9.975}]}},
        "shop":{"dailyCapacity":\(capacity),"handovers":["delivery","pickup"],
          "slots":[{"handover":"pickup","from":"22:00","until":"24:00","minutes":60,"maxOrders":\(ordersInSlot)}]}
        """
    static let users = ["one", "two"]

    let favorites = Dictionary(uniqueKeysWithValues: users.map { ($0, Register()) })
    let sharedList = SharedList()
    let sandwiches = Register()
    let soldOut = Register()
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

    func observe(_ order: Order, placedAs name: String? = nil) throws {
        try demand(ids[order.number] ?? order.id == order.id, "order \(order.number) has had two ids")
        ids[order.number] = order.id
        let counts = changeCounts[order.number] ?? (1, 0)
        changeCounts[order.number] = (
            max(counts.revision, order.revision), max(counts.payments, order.payments.count + order.credits.count)
        )
        if order.isErased { erased.insert(order.number) }
        if let name = name ?? (order.isErased ? nil : order.name) {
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
        }

        let live = orders.filter { $0.status != .cancelled }
        let cakes = Dictionary(live.map { ($0.dueDate, $0.quantity) }, uniquingKeysWith: +)
        try demand(cakes.values.allSatisfy { $0 <= Self.capacity }, "a day is over capacity")
        let slots = Dictionary(
            live.compactMap { order in order.slot.map { ("\(order.dueDate) \($0)", 1) } }, uniquingKeysWith: +)
        try demand(slots.values.allSatisfy { $0 <= Self.ordersInSlot }, "a slot is oversold")
        try rig.auditBooks()
        for basis in [BookBasis.placed, .paid] where !orders.isEmpty {
            try endedDays.observe(try rig.books(#","by":"\#(basis)""#), by: basis, today: rig.engine.now.today)
        }
        for name in forgotten {
            for (path, bytes) in disk.files where bytes.contains(run: Array(name.utf8)) {
                throw Violation(
                    description: "\(name) is in \(path): \(String(decoding: bytes, as: UTF8.self).debugDescription)")
            }
        }

        for (user, register) in favorites {
            let list = try rig.ask(#"{"op":"favorites.get","user":"\#(user)"}"#)
            try register.observe(Self.value(in: list), askedAtFloor: register.floor)
        }
        for (register, op) in [(sandwiches, "sandwiches.get"), (soldOut, "menu.get")] {
            try register.observe(Self.value(in: rig.ask(#"{"op":"\#(op)"}"#)), askedAtFloor: register.floor)
        }
    }

    func auditOrderFiles(_ rig: Rig, disk: SimulatedDisk) throws {
        let files = disk.files
        for order in try rig.ask(#"{"op":"order.list","limit":1000}"#)["orders"]?.all(Order.init(json:)) ?? [] {
            let filed = (try? JSON(parsing: files[OrderFolder.path(of: order)] ?? [])).flatMap(Order.init(json:))
            try demand(filed == order, "the file of order \(order.number) is missing or old")
        }
    }

    /// The resorts, the sandwiches' ids or the sold-out flavors in a reply.
    static func value(in reply: JSON) -> [String] {
        reply["resorts"].flatMap([String].init(json:)) ?? reply["sandwiches"]?.array?.compactMap { $0["id"]?.string }
            ?? reply["menu"].flatMap(Menu.init(json:))?.flavors.filter(\.isSoldOut).map(\.name) ?? ["no value"]
    }
}
