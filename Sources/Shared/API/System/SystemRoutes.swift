#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

public enum SystemRoutes {
  public static let openAPI = Route<Empty, Empty, JSONValue>(
    "getOpenAPI",
    .get,
    "/openapi.json",
    access: .anyone,
    summary: "This document"
  )
  public static let status = Route<Empty, Empty, ServiceStatus>(
    "getStatus",
    .get,
    "/status",
    access: .anyone,
    deadline: 5,
    summary: "The release and its modules; answers only when all tiers work"
  )
  public static let failingJobs = Route<Empty, Empty, Page<FailingJob>>(
    "listFailingJobs",
    .get,
    "/admin/jobs",
    access: .admin,
    summary: "Jobs whose last attempt failed, newest first"
  )
  public static let retryJob = Route<String, Empty, Empty>(
    "retryJob",
    .post,
    "/admin/jobs/{id}/retry",
    access: .admin,
    summary: "Try a failing job again now"
  )

  static let group = RouteGroup("System", [openAPI, status, failingJobs, retryJob])
}

public struct ServiceStatus: Payload {
  public var version: String
  public var modules: [Feature]

  public init(version: String, modules: [Feature]) {
    self.version = version
    self.modules = modules
  }
}

public struct FailingJob: Payload {
  public var id: String
  public var kind: String
  public var attempts: Int
  public var error: String
  /// Nil once it has been given up.
  public var retryAt: Date?
  public var createdAt: Date

  public init(
    id: String,
    kind: String,
    attempts: Int,
    error: String,
    retryAt: Date? = nil,
    createdAt: Date
  ) {
    self.id = id
    self.kind = kind
    self.attempts = attempts
    self.error = error
    self.retryAt = retryAt
    self.createdAt = createdAt
  }
}
