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

    package let flavor: FlavorChoice
    package let isSoldOut: Bool

    package init(flavor: FlavorChoice, isSoldOut: Bool) {
        self.flavor = flavor
        self.isSoldOut = isSoldOut
    }

    package init?(_ reader: inout RequestReader) {
        let flavor: FlavorChoice? = reader.fields.required("flavor")
        let isSoldOut: Bool? = reader.fields.required("soldOut")
        guard let flavor, let isSoldOut else { return nil }
        self.init(flavor: flavor, isSoldOut: isSoldOut)
    }

    package func writeArguments(to writer: inout JSONWriter) {
        switch flavor {
        case .index(let index): writer.member("flavor", index)
        case .name(let name): writer.member("flavor", name)
        }
        writer.member("soldOut", isSoldOut)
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
