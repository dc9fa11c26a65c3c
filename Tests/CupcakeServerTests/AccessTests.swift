import CupcakeCore
import CupcakeProtocol
import Testing

@testable import CupcakeServer

struct AccessTests {
    private let rig: Rig
    private let customer: Peer

    init() throws {
        rig = try Rig()
        customer = rig.enrol("till", as: .customer)
    }

    @Test(arguments: [
        (#""op":"order.get","order":"ID""#, "ok"), (#""op":"order.get","order":1"#, "forbidden"),
        (#""op":"order.get","order":"1""#, "forbidden"), (#""op":"order.get","order":"1-0""#, "not_found"),
        (#""op":"order.update","order":"ID","status":"cancelled""#, "ok"),
        (#""op":"order.update","order":"1-0","status":"cancelled""#, "not_found"),
        (#""op":"order.update","order":1,"status":"cancelled""#, "forbidden"),
        (#""op":"order.update","order":"ID","status":"preparing""#, "forbidden"),
        (#""op":"order.erase","order":"ID""#, "forbidden"), (#""op":"favorites.get","user":"till""#, "ok"),
        (#""op":"favorites.get","user":"shared""#, "forbidden"),
        (#""op":"favorites.add","user":"shared","resort":"snowbird""#, "forbidden"),
        (#""op":"favorites.sync","user":"shared","device":"d","changes":[]"#, "forbidden"),
        (#""op":"favorites.erase","user":"till""#, "forbidden"),
        (#""op":"menu.get","onBehalfOf":"other""#, "forbidden"),
        (#""op":"order.place","backdated":true,"order":{}"#, "forbidden"),
    ])
    func aCustomerReachesOnlyWhatIsItsOwn(members: String, code: String) throws {
        let id = try #require(rig.ask(placing()).order?.id)
        #expect(try rig.ask("{\(members.replacing("ID", with: id))}", as: customer).code == code)
    }

    @Test func aCustomerCannotCancelOnceBakingHasBegun() throws {
        let id = try #require(rig.ask(placing()).order?.id)
        _ = try rig.ask(#"{"op":"kitchen.claim"}"#)
        #expect(
            try rig.ask(#"{"op":"order.update","order":"\#(id)","status":"cancelled"}"#, as: customer).code
                == "conflict")
    }

    @Test func everyNameLeadsToTheOperationOfThatName() {
        #expect(OperationName.allCases == OperationName.allCases.map { $0.operation.name })
    }

    @Test func aFaultyOnBehalfOfNeverFallsBackToStaff() throws {
        #expect(try rig.ask(#"{"op":"order.list","onBehalfOf":"a/b"}"#).code == "invalid")
        #expect(try rig.ask(placing().replacing("\"key\"", with: #""onBehalfOf":"","key""#)).code == "invalid")
    }
}
