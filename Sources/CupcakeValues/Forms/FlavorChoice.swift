/// How a caller names a flavor.
package enum FlavorChoice: Equatable, Sendable {
    case index(Int)
    case name(String)
}
