/// What the settings say about taking orders, besides the menu. A change replaces it whole.
///
/// It is a class of constants, so that a check can hold it and look into it without copying any of it.
package final class ShopRules: Sendable {
    let schedule: Schedule
    package let delivery: DeliveryRules
    let tax: TaxRules
    let requiredContact: [OrderField]
    let eraseAfterDays: Int?
    package let prepay: PrepayRule?

    package init(
        schedule: Schedule = Schedule(), delivery: DeliveryRules = DeliveryRules(), tax: TaxRules = TaxRules(),
        requiredContact: [OrderField] = [], eraseAfterDays: Int? = nil, prepay: PrepayRule? = nil
    ) {
        self.schedule = schedule
        self.delivery = delivery
        self.tax = tax
        self.requiredContact = requiredContact
        self.eraseAfterDays = eraseAfterDays
        self.prepay = prepay
    }
}
