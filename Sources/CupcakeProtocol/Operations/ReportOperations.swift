import CupcakeValues
import JSON

package struct GetReport: Operation {
    package typealias Reply = Report

    package static let name = OperationName.reportGet
    package static let permission = Permission.readReports
    package static let workload = Workload.read

    package let since: Day?
    package let until: Day?
    package let basis: Report.Basis

    package init(since: Day?, until: Day?, by basis: Report.Basis) {
        self.since = since
        self.until = until
        self.basis = basis
    }

    package init?(_ reader: inout RequestReader) {
        self.init(
            since: reader.fields.optional("since"), until: reader.fields.optional("until"),
            by: reader.fields.optional("by") ?? .placed)
    }

    package func writeArguments(to writer: inout JSONWriter) {
        writer.member("since", since?.description)
        writer.member("until", until?.description)
        writer.member("by", basis == .placed ? nil : basis.rawValue)
    }
}

extension Report: ReplyBody {}
