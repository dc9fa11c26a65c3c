import CupcakeCore
import JSON
import Testing

@Suite struct OrderIDTests {
    private let secret = Token(high: 0x0123_4567, middle: 0x89AB_CDEF, low: 0xF)

    @Test(arguments: [1, OrderBook.highestNumber])
    func aNewIDIsItsNumberAndItsSecret(number: Int) {
        let (id, text) = (OrderID.new(number: number, secret: secret), "\(number)-0123456789abcdef0000000f")
        #expect(id.description == text)
        #expect(JSONWriter.object { $0.member("id", id) } == Array(#"{"id":"\#(text)"}"#.utf8))
        #expect(id == .read(text))
        #expect(id != .read("\(number)-0123456789abcdef00000000"))
    }
}
