import SystemCalls

/// Logs one line. Nothing about a visitor or a customer may be passed to it.
package func log(_ line: String) { System.writeToStandardError(line) }
