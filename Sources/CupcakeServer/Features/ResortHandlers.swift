import CupcakeCore
import CupcakeProtocol

extension ListResorts: HandledOperation {
    func handle(in context: RequestContext<Self>) -> Answer<Reply> {
        .reply(Reply(context.shop.catalog.matching(filter)))
    }
}

extension GetResort: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        .reply(Reply(try context.shop.catalog.resort(withID: id)))
    }
}
