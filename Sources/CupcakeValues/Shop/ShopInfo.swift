/// What customers are told of the shop, and what they need to fill in an order.
public struct ShopInfo: Equatable, Sendable {
    /// The shop's name.
    public package(set) var name = "Cupcake Corner"
    /// Its phone number.
    public package(set) var phone: String?
    /// Its email address.
    public package(set) var email: String?
    /// Where it is.
    public package(set) var address: String?
    /// Its number for VAT or another tax, which receipts show.
    public package(set) var taxNumber: String?
    /// How customers pay.
    public package(set) var paymentNote: String?
    /// The id of its logo.
    public package(set) var logo: String?
    /// The color of its pages, as `#rrggbb`.
    public package(set) var color: String?
    /// What customers agree to when they order.
    public package(set) var terms: String?
    /// What it does with customers' details.
    public package(set) var privacyNotice: String?
    /// The optional pages that its site shows: `resorts` and `sandwiches`.
    public package(set) var pages = ["resorts", "sandwiches"]
    /// The contact details that an order must have: `phone` and `email`.
    public package(set) var requiredContact: [String] = []
    /// The zone of its days and times, if its settings name one.
    public package(set) var timeZone: String?
    /// The handovers that it offers. The first is an order's default.
    public package(set) var handovers = [Handover.delivery]
    /// The handovers that have slots.
    public package(set) var slotHandovers: [Handover] = []
    /// The country of an order that names none.
    public package(set) var defaultCountry: String?
    /// The fee for delivery, unless the address is in a zone with its own.
    public package(set) var deliveryFeeCents = 0
    /// Whether its prices include tax.
    public package(set) var taxIncluded = false
    /// The names of its tax classes, for custom items.
    public package(set) var taxClasses: [String] = []
    /// The first day that an order can now be due on.
    public package(set) var earliestDay = Day(index: 0)
    /// The weekdays, such as `Sunday`, and the dates from today on, on which nothing can be due.
    public package(set) var closedDays: [String] = []
    /// The dates from today on that are open, whatever `closedDays` says.
    public package(set) var openDays: [String] = []
    /// The last day that a customer's order can now be due on.
    public package(set) var latestDay: Day?
    /// When customers can order again. Nil unless orders are paused now.
    public package(set) var pausedUntil: Timestamp?
    /// The most cakes that can be due on one day.
    public package(set) var dailyCapacity: Int?
    /// Whether a day, a slot or something on the menu can run out.
    public package(set) var hasLimitedPlaces = false
    /// `live` while cards are taken online, or `test` while they are taken with a test key.
    public package(set) var cards: String?
    package var prepay: PrepayRule?

    package init() {}
}
