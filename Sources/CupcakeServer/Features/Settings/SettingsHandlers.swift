import CupcakeCore
import CupcakeProtocol
import CupcakeRecords
import JSON
import Journal

extension GetSettings: HandledOperation {
    func handle(in context: RequestContext<Self>) -> Answer<Reply> {
        .reply(SettingsReply(context.features.settings.document, revision: context.shop.settings.number))
    }
}

extension SetSettings: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        let keeper = context.features.settings
        guard !keeper.isSettled(in: context.engine) else { return try change(in: context) }
        return context.afterSync { () throws(Refusal) in
            guard keeper.isSettled(in: context.engine) else { throw CommitLoop.unavailable }
            return try change(in: context)
        }
    }

    private func change(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        let (keeper, present) = (context.features.settings, context.shop.settings)
        let (former, keyHash) = (keeper.inForce, key.map(context.caller.hash))
        let next = keeper.document.patched(with: changes)
        let isRetry = keyHash != nil && keyHash == present.key && revision == present.number - 1
        guard revision == present.number || isRetry && next == keeper.document else {
            throw Refusal(
                .conflict,
                "the settings are at revision \(present.number), not \(revision); get them again, and make your changes to those"
            )
        }
        try refuseNullsInLists()
        var (decided, settings) = try keeper.revision(with: next, in: context.shop)
        try checkImages(of: settings, newSince: former, in: context.shop)
        let isChange = !next.differences(from: keeper.document).isEmpty
        if isChange, !isPreview {
            decided.key = keyHash
            try context.commit(.settings(.changed(decided)))
            keeper.didCommit(in: context.engine)
        }
        let (shown, number) = (isChange ? next : keeper.document, context.shop.settings.number)
        return context.findOrders(affectedByChangeFrom: isChange ? former : nil, to: settings) {
            .reply(SettingsReply(shown, revision: number, affected: $0))
        }
    }

    /// In a patch a null removes a key. Inside a list it is a value, as it is in a file.
    private func refuseNullsInLists() throws(Refusal) {
        var fields = Fields(changes)
        fields.refuseNulls(except: ShopSettings.keysThatMayBeNull)
        let faults = fields.faults.filter { $0.field.contains("].") }
        guard faults.isEmpty else { throw Refusal(faults: faults) }
    }

    private func checkImages(of settings: ShopSettings, newSince former: ShopSettings, in shop: Shop) throws(Refusal) {
        let known = Set(former.images.map(\.id))
        let faults = settings.images.filter { !known.contains($0.id) && !shop.images.has($0.id) }.map {
            FieldFault($0.key, .unknownValue, "is not a picture that the shop has; add it with images.put first")
        }
        guard faults.isEmpty else { throw Refusal(faults: faults) }
    }
}

extension GetSettingsHistory: HandledOperation {
    /// A page ends at whichever of these it reaches first.
    private static let page = (changes: 20, bytes: 1 << 20)

    func handle(in context: RequestContext<Self>) -> Answer<Reply> {
        context.afterSync {
            let all = context.engine.store.index.settings
            let positions = Array(all.prefix(before ?? all.count))
            return context.afterJob(on: context.engine.slowReads) {
                [log = context.engine.store.log] () throws(JournalError) in
                try Self.latestChanges(among: positions, with: log.makeReader())
            } then: {
                .reply($0)
            }
        }
    }

    private static func latestChanges(among positions: [Position], with reader: any RecordReader) throws(JournalError)
        -> Reply
    {
        var (reply, count, byteCount) = (Reply(), positions.count, 0)
        while count > 0, reply.changes.count < page.changes, byteCount < page.bytes {
            count -= 1
            let (revision, stamp, after) = try reader.settings(at: positions[count])
            let before = count > 0 ? try reader.settings(at: positions[count - 1]).document : .empty
            var change = SettingsChange()
            (change.revision, change.isFromFile) = (revision.number, revision.isFromFile)
            (change.at, change.by) = (stamp?.at, revision.isFromFile ? nil : stamp?.by)
            (change.changes, change.undo) = (before.patch(toMake: after), after.patch(toMake: before))
            byteCount += change.changes.bytes.count + change.undo.bytes.count
            reply.changes.append(change)
        }
        reply.next = count > 0 ? count : nil
        return reply
    }
}

extension RecordReader {
    fileprivate func settings(at position: Position) throws(JournalError)
        -> (revision: SettingsRevision, stamp: Stamp?, document: JSONTree)
    {
        let line = try line(at: position)
        guard let json = try? JSON(parsing: line), let record = EventRecord(json: json),
            case .settings(.changed(let revision)) = record.event, let settings = json["settings"]
        else { throw .damaged("the settings are not where they were written") }
        return (revision, record.stamp, JSONTree(settings))
    }
}
