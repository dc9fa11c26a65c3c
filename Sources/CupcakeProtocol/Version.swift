/// The version of the protocol that `hello` reports.
package let protocolVersion = 1
package let productVersion = "2.0.0"
