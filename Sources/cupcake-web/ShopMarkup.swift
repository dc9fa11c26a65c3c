import CupcakeClient

extension ShopInfo {
    /// The shop's address, phone number and email address as HTML, the last two as links.
    var contactHTML: String {
        let phoneLink = phone.map { link(to: "tel:" + $0.filter { $0 == "+" || $0.isNumber }, text: $0) }
        let emailLink = email.map { link(to: "mailto:" + $0, text: $0) }
        return [address.map { "<span>\($0.escapedForHTML)</span>" }, phoneLink, emailLink].compactMap(\.self).joined()
    }

    /// The shop's name stands beside its logo, so the picture needs no words of its own.
    var logoHTML: String { logo.map { #"<img class="logo" src="/api/images/\#($0.escapedForHTML)" alt="">"# } ?? "" }

    var testModeHTML: String {
        guard cards == "test" else { return "" }
        return
            #"<aside class="test-mode" aria-label="Test mode">Test mode: card payments here move no real money.</aside>"#
    }

    private func link(to target: String, text: String) -> String {
        #"<a href="\#(target.escapedForHTML)">\#(text.escapedForHTML)</a>"#
    }
}

extension String {
    /// This text as an element's content or a quoted attribute's value. Braces are escaped too, so that it can never
    /// be taken for one of the layout's placeholders.
    var escapedForHTML: String {
        unicodeScalars.map { #"&<>"'{"#.unicodeScalars.contains($0) ? "&#\($0.value);" : String($0) }.joined()
    }
}
