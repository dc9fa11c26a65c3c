import CupcakeCore
import JSON

@testable import TestSupport

/// Takes itemized orders for contested slots, and is the only one to amend them, deal with their money and undo.
final class Cashier: Actor {
    private var mine: [(name: String, order: Order)] = []

    override func think() {
        guard !mine.isEmpty, !dice.one(in: 4) else { return place() }
        let index = dice.below(mine.count)
        let (name, order) = mine[index]
        let key = #","key":"\#(dice.next())""#
        switch dice.below(13) {
        case 0, 1:
            let changes = dice.pick([
                #""slot":"\#(slot)""#, #""items":[\#(items(for: name))]"#, #""discount":{"percent":7}"#,
            ])
            let request = amending(
                order, changes + #","note":"\#(name) \#(dice.next())","staffNote":"\#(name)""#, options: key)
            change(index, by: request) { $0.revision == order.revision + 1 }
        case 2, 3, 4:
            let cents = dice.pick([700, 300, -200])
            change(index, by: paying(cents, on: order.number, options: key + #","reference":"\#(name)""#)) {
                $0.paidCents == order.paidCents + cents
            }
        case 5:
            model.cancellationsTried.insert(order.number)
            let kept = dice.pick(["", #","keepCents":100"#])
            ask(updating(order.number, to: .cancelled, options: kept), expecting: "conflict")
        case 6:
            model.cancellationsTried.insert(order.number)
            model.undoingsTried.insert(order.number)
            ask(updating(order.number, to: .accepted, options: override + #","from":"ready""#), expecting: "conflict")
        case 7, 8:
            model.cancellationsTried.insert(order.number)
            let options = override + #","from":"accepted""#
            ask(updating(order.number, to: .delivered, options: options), expecting: "conflict")
        case 9, 10:
            let what = dice.pick([#""cents":333"#, #""items":[{"index":0,"quantity":1}]"#])
            change(index, by: crediting(what + #","refundMethod":"card","reason":"\#(name)""# + key, on: order.number))
            {
                $0.credits.count == order.credits.count + 1 && $0.balanceCents >= 0
            }
        case 11:
            let method = dice.pick(["", #","method":"card""#])
            change(index, by: voiding(dice.below(2), on: order.number, options: key + method)) {
                $0.payments.count == order.payments.count + (method.isEmpty ? 1 : 2)
            }
        default:
            ask(#"{"op":"order.erase","order":\#(order.number)}"#, expecting: "conflict") { [model] reply in
                if reply.code == "ok" { model.forgotten.append(name) }
            }
        }
    }

    private var slot: String { dice.pick(["22:00", "23:00"]) }

    private func items(for name: String) -> String {
        [
            #"{"type":1,"quantity":\#(3 + dice.below(8)),"extras":["Gold"],"extraFrosting":true}"#,
            #"{"name":"\#(name)","quantity":1,"unitCents":\#(dice.below(999))}"#,
            Model.products(piping: name, loaves: dice.below(2)),
        ].joined(separator: ",")
    }

    private func place() {
        let name = "Collector \(dice.next())"
        let request = placing(
            items: items(for: name), #","handover":"pickup","slot":"\#(slot)""#, options: #","key":"\#(name)""#)
        ask(request.replacing("Test Customer", with: name), expecting: "invalid") { [unowned self] reply in
            guard let order = reply.order else { return }
            try model.observe(order, placedAs: name)
            mine.append((name, order))
        }
    }

    /// A change that is confirmed must have been made exactly once, however often it was sent.
    private func change(_ index: Int, by request: String, isRight: @escaping (Order) -> Bool) {
        ask(request, expecting: "invalid", "conflict") { [unowned self] reply in
            guard let order = reply.order else {
                return try demand(!reply.text.contains("revision"), "\(request) got \(reply.text)")
            }
            try demand(isRight(order), "\(request) gave \(reply.text)")
            mine[index].order = order
        }
    }
}

/// Reads the books while everything else goes on. A day has ended once the books show a later one.
final class Bookkeeper: Actor {
    /// Its own, since the audit may have seen later days while a reply was on its way.
    private var endedDays = EndedDays()

    override func think() {
        let basis = dice.pick([BookBasis.placed, .paid])
        ask(#"{"op":"report.get","by":"\#(basis)"}"#) { [unowned self] reply in
            guard let report = Report(json: reply), let total = report.totals.first else { return }
            let owed = total.owedToShopCents - total.owedByShopCents
            try demand(basis == .paid || total.revenueCents - total.takenCents == owed, "\(total) does not balance")
            guard let latest = (report.days.map(\.day) + report.payments.map(\.day)).max() else { return }
            try endedDays.observe(report, by: basis, today: latest)
        }
    }
}

/// Reads the event queue as a consumer, and acknowledges some of what it reads.
final class QueueReader: Actor {
    private(set) var events: [JSON] = []
    private var acknowledged = 0
    /// The cursors of the events that it has put aside, and has not tried to acknowledge since.
    private var stuck: Set<Int> = []
    private var retry: Int?

    override func think() {
        if let cursor = retry.take() {
            stuck.remove(cursor)
            return ask(#"{"op":"events.ack","consumer":"books","event":\#(cursor)}"#)
        }
        if let cursor = events.last?["cursor"]?.int, cursor > acknowledged, dice.one(in: 4) {
            return ask(#"{"op":"events.putAside","consumer":"books","event":\#(cursor),"reason":"no"}"#) {
                [unowned self] _ in
                stuck.insert(cursor)
                acknowledged = cursor
            }
        }
        if let cursor = events.last?["cursor"]?.int, dice.one(in: 2) {
            return ask(#"{"op":"events.ack","consumer":"books","through":\#(cursor)}"#) { [unowned self] _ in
                acknowledged = cursor
            }
        }
        ask(#"{"op":"events.read","consumer":"books","limit":7,"waitSeconds":\#(dice.below(2))}"#) {
            [unowned self] reply in
            for event in reply.events {
                let cursor = event["cursor"]?.int ?? 0
                let isRetry = event["retry"] != nil
                try demand(
                    isRetry ? stuck.contains(cursor) : cursor > acknowledged,
                    "event \(cursor) came again after it was acknowledged")
                if isRetry { retry = cursor }
                if cursor > events.last?["cursor"]?.int ?? 0 { events.append(event) }
            }
        }
    }

    /// What it has read must be the start of the queue, with nothing left out or changed.
    func audit(_ rig: Rig) throws {
        let all = try rig.ask(#"{"op":"events.read","after":0,"limit":1000}"#).events
        let isStartOfQueue = all.starts(with: events) { now, read in
            let mayBeErased = read["user"]?.string?.hasPrefix(Forgetter.prefix) == true
            return now.text == read.text
                || mayBeErased && now["event"]?.string == "favorite.erased" && now["cursor"]?.int == read["cursor"]?.int
        }
        try demand(isStartOfQueue, "the consumer's events are not the queue's")
        let listed = try rig.ask(#"{"op":"events.stuck"}"#)["stuck"]?.array?.compactMap { $0["event"]?["cursor"]?.int }
        try demand(Set(listed ?? []) == stuck, "\(listed ?? []) are stuck, but \(stuck) were put aside")
    }
}
