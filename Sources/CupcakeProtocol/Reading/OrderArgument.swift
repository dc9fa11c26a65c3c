import CupcakeValues
import JSON

/// An order in a request, or the changes to one. The client passes an app's JSON on as it is, and the daemon reads a form from it.
///
/// It is a class of constants, so that passing an operation on does not copy the form.
package final class OrderArgument: Sendable {
    package let json: JSON
    /// Empty on the client's side.
    package let form: OrderForm

    package init(_ json: JSON, form: OrderForm = OrderForm()) {
        self.json = json
        self.form = form
    }

    func write(_ name: StaticString, to writer: inout JSONWriter) {
        writer.key(name)
        writer.value(encoded: Array(json.source))
    }
}
