import CupcakeValues
import JSON

/// What a connection, or the person whom it acts as, may do.
package enum Role: String, CaseIterable, JSONReadable, Sendable {
    /// From the one that may do least. Staff have an owner's rights.
    case customer, kitchen, counter, owner, staff

    package init(_ role: StaffRole) { self = Role(rawValue: role.rawValue) ?? .customer }

    package var hasOwnersRights: Bool { self == .owner || self == .staff }

    /// Whichever of the two may do less.
    package func limited(to other: Role) -> Role { Self.allCases.first { $0 == self || $0 == other } ?? other }
}
