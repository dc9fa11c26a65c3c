// The rules are written in terms of the public values, so whoever uses the one needs the other.
@_exported import CupcakeValues
