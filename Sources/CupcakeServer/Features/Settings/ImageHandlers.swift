import CupcakeCore
import CupcakeProtocol
import JSON
import Journal
import Sodium

extension PutImage: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        let (id, used) = (image.id, Set(context.features.settings.inForce.images.map(\.id)))
        for event in try context.shop.images.add(id, base64: Sodium.base64(image.data), keeping: used) {
            try context.commit(.settings(event))
        }
        return .reply(Reply(id: id))
    }
}

extension GetImage: HandledOperation {
    func handle(in context: RequestContext<Self>) -> Answer<Reply> {
        context.afterSync { () throws(Refusal) in
            guard let position = context.engine.store.index.images[id] else {
                throw Refusal(.notFound, "there is no such picture; get the menu again")
            }
            return context.afterJob(on: context.engine.slowReads) {
                [log = context.engine.store.log] () throws(JournalError) in
                let line = try log.makeReader().line(at: position)
                guard let image = (try? JSON(parsing: line)).flatMap(Image.init(json:)) else {
                    throw .damaged("a picture is not where it was written")
                }
                return image
            } then: {
                .reply($0)
            }
        }
    }
}
