import CupcakeCore
import CupcakeProtocol

extension GetMenu: HandledOperation {
    func handle(in context: RequestContext<Self>) -> Answer<Reply> { context.menu }
}

extension MarkSoldOut: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        try context.commit(context.shop.stock.mark(flavor, soldOut: isSoldOut).map(Event.stock))
        return context.menu
    }
}

extension RequestContext where Asked.Reply == MenuReply {
    fileprivate var menu: Answer<MenuReply> {
        .reply(MenuReply(shop.stock.currentMenu, shop: shop.description(at: now)))
    }
}
