import CupcakeValues
import JSON
import Parsing

/// Gives a row's products what its columns for choices and a message say. None of it may be left without a product.
extension [ItemForm] {
    /// The cell holds a list such as `8 inch, Lemon`, or the object that a request has.
    mutating func add(choices text: String, using parser: ItemParser) throws(InputError) {
        guard !CellText.isBlank(text) else { return }
        let json = try? JSON(parsing: [UInt8](text.utf8))
        if let choices = json.flatMap([OrderItem.Choice].init(byOption:)) {
            for choice in choices { try choose(choice.name, for: choice.option, on: parser.menu) }
        } else {
            try parser.add(choices: text, to: &self[onlyProduct(on: parser.menu) { !$0.options.isEmpty }])
        }
    }

    mutating func choose(_ name: String, for option: String, on menu: Menu) throws(InputError) {
        guard !CellText.isBlank(name) else { return }
        let index = try onlyProduct(on: menu) {
            $0.options.contains { $0.name.lettersAndDigits == option.lettersAndDigits }
        }
        try self[index].choose(name, for: option, on: menu)
    }

    mutating func add(message: String, on menu: Menu) throws(InputError) {
        guard !CellText.isBlank(message) else { return }
        let index = try onlyProduct(on: menu) { $0.messageLength > 0 }
        guard self[index].message ?? message == message else {
            throw InputError("is given twice with different values")
        }
        self[index].message = message
    }

    /// Returns the index of the one product that a cell can be about.
    private func onlyProduct(on menu: Menu, preferring takesIt: (Product) -> Bool) throws(InputError) -> Int {
        let products = indices.filter { self[$0].product != nil }
        let fitting = products.filter { self[$0].product.flatMap(menu.product).map(takesIt) == true }
        let candidates = fitting.isEmpty ? products : fitting
        guard let index = candidates.first else {
            throw InputError(
                "is for a product, and the row has none; empty it, or read it with --column 'HEADING=note'")
        }
        guard candidates.count == 1 else {
            throw InputError("could be for several of the row's products; write it in items, or give each a row")
        }
        return index
    }
}

extension ItemForm {
    /// Whether an export has this text as the flavor of an order of this one product or custom item.
    func isSummedUp(as text: String) -> Bool {
        let item = OrderItem(product: product, choices: choices)
        return !isCakes && [item.publicTitle, product].contains { $0?.lowercased() == text.lowercased() }
    }
}
