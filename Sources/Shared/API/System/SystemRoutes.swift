public enum SystemRoutes {
  public static let openAPI = Route<Empty, Empty, JSONValue>(
    "getOpenAPI", .get, "/openapi.json", access: .anyone, summary: "This document")
  public static let status = Route<Empty, Empty, ServiceStatus>(
    "getStatus", .get, "/status", access: .anyone, deadline: 5,
    summary: "The release and its modules; answers only when all tiers work")

  static let group = RouteGroup("System", [openAPI, status])
}

public struct ServiceStatus: Payload {
  public var version: String
  public var modules: [Feature]

  public init(version: String, modules: [Feature]) {
    self.version = version
    self.modules = modules
  }
}
