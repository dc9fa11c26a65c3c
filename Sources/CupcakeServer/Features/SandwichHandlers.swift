import CupcakeCore
import CupcakeProtocol

extension GetSandwiches: HandledOperation {
    func handle(in context: RequestContext<Self>) -> Answer<Reply> { context.board(changed: nil) }
}

extension PutSandwich: HandledOperation {}
extension MoveSandwich: HandledOperation {}
extension RemoveSandwich: HandledOperation {}

extension SandwichEdit {
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        let decided = try context.shop.board.decide(change)
        try context.commit(decided.map(Event.sandwich))
        return context.board(changed: decided != nil)
    }
}

extension RequestContext where Asked.Reply == SandwichesReply {
    fileprivate func board(changed: Bool?) -> Answer<SandwichesReply> {
        .reply(SandwichesReply(shop.board.sandwiches, changed: changed, position: position(of: .sandwiches)))
    }
}
