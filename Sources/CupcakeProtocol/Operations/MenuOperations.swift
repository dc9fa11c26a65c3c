import CupcakeValues
import JSON

package struct GetMenu: PlainOperation {
    package typealias Reply = MenuReply

    package static let name = OperationName.menuGet
    package static let permission = Permission.browse
    package static let workload = Workload.read

    package init() {}
}

package struct MarkSoldOut: Operation {
    package typealias Reply = MenuReply

    package static let name = OperationName.menuSoldOut
    package static let permission = Permission.markSoldOut
    package static let workload = Workload.change

    /// It may also name a product.
    package let flavor: FlavorChoice
    package let isSoldOut: Bool
    /// Nil for every day.
    package let day: Day?

    package init(flavor: FlavorChoice, isSoldOut: Bool, day: Day? = nil) {
        self.flavor = flavor
        self.isSoldOut = isSoldOut
        self.day = day
    }

    package init?(_ reader: inout RequestReader) {
        let product = reader.fields.text("product").map(FlavorChoice.name)
        let flavor: FlavorChoice? = product == nil ? reader.fields.required("flavor") : reader.fields.optional("flavor")
        if product != nil, flavor != nil {
            reader.fields.fault("product", .disagreement, "cannot stand beside flavor; send one")
        }
        let isSoldOut: Bool? = reader.fields.required("soldOut")
        let day: Day? = reader.fields.optional("day")
        guard let named = flavor ?? product, let isSoldOut else { return nil }
        self.init(flavor: named, isSoldOut: isSoldOut, day: day)
    }

    package func writeArguments(to writer: inout JSONWriter) {
        switch flavor {
        case .index(let index): writer.member("flavor", index)
        case .name(let name): writer.member("flavor", name)
        }
        writer.member("soldOut", isSoldOut)
        writer.member("day", day?.description)
    }
}

package struct MenuReply: ReplyBody {
    package let menu: Menu
    package let shop: ShopInfo

    package init(_ menu: Menu, shop: ShopInfo) {
        self.menu = menu
        self.shop = shop
    }

    package init?(json: JSON) {
        guard let menu = json["menu"].flatMap(Menu.init(json:)), let shop = json["shop"].flatMap(ShopInfo.init(json:))
        else { return nil }
        self.init(menu, shop: shop)
    }

    package func writeMembers(to writer: inout JSONWriter) {
        writer.object("menu", menu.writeMembers)
        writer.object("shop", shop.writeMembers)
    }
}
