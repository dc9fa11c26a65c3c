import CupcakeCore
import CupcakeProtocol

extension GetReport: HandledOperation {
    func handle(in context: RequestContext<Self>) -> Answer<Reply> {
        .reply(context.shop.orders.report(since: since, until: until, by: basis))
    }
}
