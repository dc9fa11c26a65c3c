import CupcakeValues
import Wording

extension Currency {
    /// Reads an amount such as `20`, `20.50`, `£1,200`, `20,50 EUR` or `2050 cents`, into the smallest unit.
    package func cents(typed text: String) throws(InputError) -> Int {
        let text = text.normalized
        if text.lowercased().hasSuffix("cents"), let cents = Int(text.dropLast(5).trimmed), cents >= 0 { return cents }
        guard let cents = cents(inNumber: withoutSign(text)) else {
            let example = display(decimals == 0 ? 2000 : 2050)
            throw InputError("'\(Text.excerpt(text))' is not an amount in \(code); write it like \(example)")
        }
        return cents
    }

    /// Removes this currency's own symbol or code. Another's is left, and so is refused.
    private func withoutSign(_ text: String) -> String {
        let text = text.uppercased()
        let symbol = display(0).filter { !"0. ".contains($0) }
        for sign in [code, symbol] {
            if text.hasPrefix(sign) { return text.dropFirst(sign.count).trimmed }
            if text.hasSuffix(sign) { return text.dropLast(sign.count).trimmed }
        }
        return text
    }

    private func cents(inNumber text: String) -> Int? {
        // A comma before the last one or two digits is a decimal point, as much of Europe writes it.
        let hasDecimalComma = !text.contains(".") && text.suffix(3).contains(",")
        let parts = text.split(separator: hasDecimalComma ? "," : ".", omittingEmptySubsequences: false)
        let fraction = parts.count == 2 ? parts[1] : ""
        guard parts.count <= 2, fraction.count <= decimals, text.contains(where: \.isNumber) else { return nil }

        let groups = parts[0].split(separator: ",", omittingEmptySubsequences: false)
        if groups.count > 1 {
            // Where a currency has three decimals, 1,200 could be either of two amounts.
            let isAmbiguous = decimals >= 3 && parts.count == 1
            guard !isAmbiguous, (1...3).contains(groups[0].count), groups[0].first != "0",
                groups.dropFirst().allSatisfy({ $0.count == 3 })
            else { return nil }
        }
        let digits = groups.joined() + fraction + String(repeating: "0", count: decimals - fraction.count)
        return digits.allSatisfy(\.isNumber) ? Int(digits) : nil
    }
}

extension Discount {
    /// Reads `10%`, an amount, or `none`.
    package init(typed text: String, in currency: Currency) throws(InputError) {
        let text = text.normalized
        if text.lowercased() == "none" {
            self = .cents(0)
        } else if !text.hasSuffix("%") {
            self = .cents(try currency.cents(typed: text))
        } else if let percent = Percent(text.dropLast().trimmed.replacing(",", with: ".")) {
            self = .percent(percent)
        } else {
            throw InputError("'\(Text.excerpt(text))' is not a percentage from 0% to 100%, with at most four decimals")
        }
    }
}
