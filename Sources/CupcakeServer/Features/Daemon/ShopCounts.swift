import CupcakeCore

/// What `status` shows of the shop, at one moment. Each batch takes these, so that `status` shows nothing unsynced.
struct ShopCounts {
    let lastNumber: Int
    let byStatus: StatusCounts
    let held: Set<Int>
    let leases: Int
    let consumers: Consumers

    init(of shop: Shop) {
        lastNumber = shop.orders.lastNumber
        byStatus = shop.orders.counts
        held = shop.orders.held
        leases = shop.kitchen.leaseCount
        consumers = shop.consumers
    }
}
