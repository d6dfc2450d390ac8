import API
import Database
import Service
import Settings

/// The services that all modules share.
public struct Platform: Sendable {
  public static let migrations: [Migration] = []
  public static let settings: [SettingHelp] = []

  public let authenticator: any Authenticator

  public init(context: Context, registry: Registry) throws {
    authenticator = VisitorsOnly()
  }
}

private struct VisitorsOnly: Authenticator {
  func caller(token: String?, access: Access) -> Caller? { nil }
}
