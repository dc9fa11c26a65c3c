import CupcakeValues
import JSON

package struct Hello: PlainOperation {
    package static let name = OperationName.hello
    package static let permission = Permission.browse
    package static let workload = Workload.immediate

    package init() {}

    package struct Reply: ReplyBody {
        package let protocolVersion: Int
        package let version: String
        package let role: Role
        package let feed: String?
        package let privateTopic: PrivateTopic?
        package let user: String
        package let today: Day
        package let cluster: ClusterStatus?

        package init(
            role: Role, feed: String?, privateTopic: PrivateTopic?, user: String, today: Day, cluster: ClusterStatus?
        ) {
            self.cluster = cluster
            protocolVersion = CupcakeProtocol.protocolVersion
            version = productVersion
            self.role = role
            self.feed = feed
            self.privateTopic = privateTopic
            self.user = user
            self.today = today
        }

        package init?(json: JSON) {
            guard let protocolVersion = json["protocol"]?.int, let version = json["version"]?.string,
                let user = json["user"]?.string, let today: Day = json.read("today")
            else { return nil }
            self.protocolVersion = protocolVersion
            self.version = version
            cluster = ClusterStatus(in: json)
            role = json.read("role") ?? .customer
            feed = json["feed"]?.string
            privateTopic = PrivateTopic(json: json)
            self.user = user
            self.today = today
        }

        package func writeMembers(to writer: inout JSONWriter) {
            writer.member("protocol", protocolVersion)
            writer.member("version", version)
            writer.member("role", role.rawValue)
            writer.member("feed", orNull: feed)
            privateTopic?.writeMembers(to: &writer)
            writer.member("user", user)
            writer.member("today", today)
            cluster?.write(to: &writer)
        }
    }
}

package struct GetStatus: PlainOperation {
    package typealias Reply = DaemonStatus

    package static let name = OperationName.status
    package static let permission = Permission.administer
    package static let workload = Workload.immediate

    package init() {}
}

package struct Reload: PlainOperation {
    package static let name = OperationName.reload
    package static let permission = Permission.administer
    package static let workload = Workload.slowChange

    package init() {}

    package struct Reply: ReplyBody {
        package let needsRestart: [String]
        package let affected: AffectedOrders

        package init(needsRestart: [String], affected: AffectedOrders) {
            self.needsRestart = needsRestart
            self.affected = affected
        }

        package init?(json: JSON) {
            guard let names: [String] = json.read("needsRestart") else { return nil }
            self.init(needsRestart: names, affected: AffectedOrders(in: json))
        }

        package func writeMembers(to writer: inout JSONWriter) {
            writer.member("needsRestart", needsRestart)
            affected.writeMembers(to: &writer)
        }
    }
}
