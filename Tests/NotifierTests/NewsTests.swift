import CupcakeValues
import Testing

@testable import cupcake_notify

struct NewsTests {
    /// What each change of status has an audience told, after the order has been placed.
    private func news(_ statuses: [OrderStatus], for audience: Audience) -> [News] {
        let history = statuses.enumerated().map { index, status in
            var event = ShopEvent(.orderUpdated)
            event.cursor = index + 1
            event.status = status
            return event
        }
        return history.compactMap { News($0, history: history, for: audience) }
    }

    @Test(arguments: [
        ([OrderStatus.preparing, .accepted, .preparing, .ready, .delivered], [News.ready], [News]()),
        ([.cancelled, .accepted], [.cancelled, .reinstated], [.cancelled, .reinstated]),
        ([.cancelled, .delivered], [.cancelled, .reinstated], [.cancelled, .reinstated]),
        ([.ready, .preparing, .accepted, .ready], [.ready, .notReady, .ready], []),
        ([.ready, .delivered, .ready], [.ready], []),
        ([.ready, .cancelled, .ready], [.ready, .cancelled, .ready], [.cancelled, .reinstated]),
    ])
    func aChangeOfStatusIsMailedOnlyIfItIsNews(statuses: [OrderStatus], customer: [News], staff: [News]) {
        #expect(news(statuses, for: .customers) == customer)
        #expect(news(statuses, for: .staff) == staff)
    }

    @Test func afterAnyFourChangesTheLastMailIsTrueAndNoneRepeats() {
        var runs: [[OrderStatus]] = [[]]
        for _ in 1...4 { runs = runs.flatMap { run in OrderStatus.allCases.map { run + [$0] } } }
        for run in runs {
            for audience in Audience.allCases {
                let mails = [.placed] + news(run, for: audience)
                #expect(!zip(mails, mails.dropFirst()).contains { $0 == $1 }, "\(run)")
                // Nobody needs telling that an order is no longer unready once they have been handed it.
                let isStale = mails[mails.count - 1].isOvertaken(by: run[3])
                #expect(!isStale || mails.last == .notReady && run[3] == .delivered, "\(run)")
            }
        }
    }

    @Test(arguments: [
        (News.placed, OrderStatus.ready, "is confirmed"),
        (.placed, .cancelled, "was confirmed, but has since been cancelled"),
        (.ready, .preparing, "was marked as ready, but is not ready yet"),
        (.cancelled, .accepted, "was cancelled, but is going ahead"),
        (.notReady, .ready, "was not ready, but is ready now"),
    ])
    func aLateMailSaysHowTheOrderStandsNow(news: News, status: OrderStatus, phrase: String) {
        #expect(news.phrase(whenOrderIs: status) == phrase)
    }
}
