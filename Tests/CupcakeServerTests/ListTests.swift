import CupcakeCore
import JSON
import Testing

@testable import CupcakeServer
@testable import TestSupport

struct ListTests {
    @Test(
        arguments: [
            (#""limit":2"#, [1, 2], 2), (#""after":2,"limit":3"#, [3, 4, 5], nil), (#""after":99"#, [], nil),
            (#""status":"cancelled""#, [4], nil), (#""search":"ZOE","limit":1"#, [2], 2),
            (#""search":"zoe","after":2"#, [5], nil),
            (#""since":"2030-01-04","until":"2030-01-05""#, [3, 4], nil),
            (#""since":"2030-01-05T09:00:01Z""#, [5], nil),
            (#""dueDate":"2030-01-03""#, [2], nil), (#""after":1e18"#, [], nil),
            (#""newestFirst":true,"limit":2"#, [5, 4], 4),
            (#""newestFirst":true,"after":4,"limit":3"#, [3, 2, 1], nil),
            (#""newestFirst":true,"after":99"#, [5, 4, 3, 2, 1], nil), (#""newestFirst":true,"after":1"#, [], nil),
            (#""newestFirst":true,"search":"zoe","limit":1"#, [5], 5),
            (#""newestFirst":true,"search":"zoe","after":5"#, [2], nil),
            (#""newestFirst":true,"since":"2030-01-04","until":"2030-01-05""#, [4, 3], nil),
        ] as [(String, [Int], Int?)])
    func filtersAndPagesOrders(filter: String, numbers: [Int], next: Int?) throws {
        let rig = try Rig()
        for name in ["A", "Zoë", "B", "C", "zoe"] {
            _ = try rig.ask(placing(name: name))
            rig.wait(seconds: 86400)
        }
        _ = try rig.ask(#"{"op":"order.update","order":4,"status":"cancelled"}"#)
        let page = try rig.ask(#"{"op":"order.list",\#(filter)}"#)
        #expect(page["orders"]?.array?.map { $0["number"]?.int } == numbers)
        #expect(page["next"]?.int == next)
    }

    @Test(arguments: [
        ("Person Fake", true), ("ZZ11ZZ", true), ("zz1\u{A0}1zz chocolate", true), ("fake\u{2009}springfield", true),
        ("Fake Nobody", false),
    ])
    func aSearchMatchesEachWordAnywhere(search: String, isFound: Bool) throws {
        let rig = try Rig()
        _ = try rig.ask(placing(name: "Fake Person").replacing("01101", with: "ZZ1 1ZZ"))
        #expect(try rig.ask(#"{"op":"order.list","search":"\#(search)"}"#).numbers == (isFound ? [1] : []))
    }

    @Test func aSearchFillsItsPageAcrossManyOrders() throws {
        let rig = try Rig()
        for number in 1...2500 { rig.send(placing(name: number % 1200 == 0 ? "Needle" : "Hay")) }
        let page = try rig.ask(#"{"op":"order.list","search":"needle"}"#)
        #expect(page["orders"]?.array?.map { $0["number"]?.int } == [1200, 2400] && page["next"] == nil)
        #expect(try rig.ask(#"{"op":"order.list","search":"needle","newestFirst":true}"#).numbers == [2400, 1200])
    }

    @Test(arguments: [
        (#""search":"vallees""#, "les-trois-vallees"), (#""country":"united states","size":1"#, "deer-valley"),
        (#""price":2,"facility":"eco-friendly","sort":"name""#, "alpe-dhuez la-plagne portes-du-soleil"),
        (#""search":"ll","sort":"country""#, "les-trois-vallees deer-valley squaw-valley"),
    ])
    func filtersAndSortsResorts(filter: String, ids: String) throws {
        let resorts = try Rig().ask(#"{"op":"resorts.list",\#(filter)}"#)["resorts"]?.array
        #expect(resorts?.compactMap { $0["id"]?.string }.joined(separator: " ") == ids)
    }

    @Test func aFavoriteOutlivesItsResortAndCanBeRemoved() throws {
        let disk = SimulatedDisk()
        let add = #"{"op":"favorites.add","resort":"snowbird"}"#
        #expect(try Rig(disk).ask(add.replacing("snowbird", with: "snowbrid")).text.contains("nearest are Snowbird"))
        _ = try Rig(disk).ask(add)
        let later = try Rig(disk) { $0.catalog = ResortCatalog() }
        #expect(try later.ask(add)["changed"]?.bool == false)
        #expect(later.takeBroadcasts().isEmpty)
        #expect(try later.ask(add.replacing("add", with: "remove"))["resorts"]?.text == "[]")
        #expect(try later.ask(add).code == "not_found")
    }

    @Test func aSandwichsIDKeepsItsFirstSpelling() throws {
        let rig = try Rig()
        let put = #"{"op":"sandwiches.put","sandwich":{"id":"caf\u00e9","name":"S","ingredientCount":2}}"#
        #expect(try rig.ask(put).code == "ok")
        _ = try rig.ask(#"{"op":"sandwiches.remove","sandwich":"cafe\u0301"}"#)
        guard case .sandwich(.removed(let id)) = rig.takeBroadcasts().last?.change else {
            throw Violation(description: "kept")
        }
        #expect(id.unicodeScalars.count == 4)
    }

    @Test func listsHaveLimits() throws {
        let rig = try Rig()
        let shop = rig.engine.shop
        for index in 0..<FavoriteLists.mostResorts {
            shop.apply(.favorite(.changed(.init(user: "full", resort: "\(index)", isFavorite: true))))
        }
        for index in 1..<FavoriteLists.mostLists {
            shop.apply(.favorite(.changed(.init(user: "\(index)", resort: "r", isFavorite: true))))
        }
        for index in 0..<SandwichBoard.mostSandwiches {
            shop.apply(.sandwich(.put(.init(id: "\(index)", name: "S", ingredientCount: 1))))
        }
        #expect(
            try rig.ask(#"{"op":"favorites.add","user":"full","resort":"snowbird"}"#).faults == ["resort:limit_reached"]
        )
        #expect(
            try rig.ask(#"{"op":"favorites.add","user":"new","resort":"snowbird"}"#).faults == ["user:limit_reached"])
        #expect(try rig.sync(["-snowbird"], user: "new").faults == ["user:limit_reached"])
        #expect(
            try rig.sync(["+snowbird", "-0"], user: "full")["refused"]?.array?.map(\.faults) == [
                ["resort:limit_reached"]
            ])
        #expect(try rig.ask(#"{"op":"favorites.remove","user":"1","resort":"r"}"#).code == "ok")
        #expect(try rig.ask(#"{"op":"favorites.add","user":"new","resort":"snowbird"}"#).code == "ok")
        let put = #"{"op":"sandwiches.put","sandwich":{"id":"new","name":"S","ingredientCount":2}}"#
        #expect(try rig.ask(put).faults == ["sandwich:limit_reached"])
        #expect(try rig.ask(put.replacing("new", with: "7"))["changed"]?.bool == true)
        #expect(try rig.ask(#"{"op":"order.list","limit":1001}"#).faults == ["limit:out_of_range"])
    }
}
