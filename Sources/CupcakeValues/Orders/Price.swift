/// The parts of an order's total, each in the currency's smallest unit.
public struct Price: Equatable, Sendable {
    /// The cakes without toppings.
    public let cakes: Int
    /// The flavor's surcharge, which counts once.
    public let flavor: Int
    /// Extra frosting on all the cakes.
    public let frosting: Int
    /// Sprinkles on all the cakes.
    public let sprinkles: Int

    package init(cakes: Int, flavor: Int, frosting: Int, sprinkles: Int) {
        self.cakes = cakes
        self.flavor = flavor
        self.frosting = frosting
        self.sprinkles = sprinkles
    }

    /// The sum of the parts.
    public var totalCents: Int { cakes + flavor + frosting + sprinkles }
}
