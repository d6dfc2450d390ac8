import API

public struct Credentials: Codable, Sendable, Equatable {
  public var accessToken: String
  /// Nil for a personal API token, which does not expire.
  public var refreshToken: String?

  public init(accessToken: String, refreshToken: String? = nil) {
    self.accessToken = accessToken
    self.refreshToken = refreshToken
  }
}

/// Holds the tokens, and makes one refresh serve all the calls that found the access token expired.
actor TokenKeeper {
  private(set) var current: Credentials?
  private let onChange: @Sendable (Credentials?) -> Void
  private var refreshing: Task<Credentials?, any Error>?

  init(_ credentials: Credentials?, onChange: @escaping @Sendable (Credentials?) -> Void) {
    current = credentials
    self.onChange = onChange
  }

  func set(_ credentials: Credentials?) {
    current = credentials
    onChange(credentials)
  }

  /// Nil when the user has to sign in again.
  func replace(
    _ stale: Credentials,
    using refresh: @escaping @Sendable (String) async throws -> Credentials
  ) async throws -> Credentials? {
    if let refreshing { return try await refreshing.value }
    guard current == stale else { return current }
    guard let token = stale.refreshToken else { return nil }
    let task = Task {
      defer { refreshing = nil }
      var renewed: Credentials?
      // Only a refusal signs the user out; an outage leaves the tokens for the next try.
      do { renewed = try await refresh(token) } catch let problem as Problem
        where problem.status == 401
      {}
      if current == stale { set(renewed) }
      return current
    }
    refreshing = task
    return try await task.value
  }
}
