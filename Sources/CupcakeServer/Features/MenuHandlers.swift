import CupcakeCore
import CupcakeProtocol

extension GetMenu: HandledOperation {
    func handle(in context: RequestContext<Self>) -> Answer<Reply> { context.menu }
}

extension MarkSoldOut: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        for event in try context.shop.stock.mark(flavor, soldOut: isSoldOut, on: day, today: context.now.today) {
            try context.commit(.stock(event))
        }
        return context.menu
    }
}

extension RequestContext where Asked.Reply == MenuReply {
    fileprivate var menu: Answer<MenuReply> {
        .reply(MenuReply(shop.currentMenu(at: now), shop: shop.description(at: now)))
    }
}
