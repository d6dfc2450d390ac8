import API
import Foundation
import HTTPClient
import Runtime
import Settings

/// The settings that more than one module reads.
public struct ServiceSettings: Sendable {
  public static let help =
    [
      Setting.dataFolder.help, databaseURL.help, poolSize.help, SecretKey.setting.help,
      Setting.listen.help,
      Setting.publicURL.help, modules.help, publicSources.help, Setting.rateLimit.help,
      Log.level.help,
    ] + HTTPClient.settings

  private static let databaseURL = Setting.secret(
    "MAGPIE_DATABASE_URL",
    "a libpq URL",
    shownAs: "the private cluster in the data folder"
  )
  private static let poolSize = Setting.count(
    "MAGPIE_DATABASE_POOL",
    "the most connections that one process opens for its work; unless it is set, 2 in a command",
    default: 10,
    in: 2...500
  )
  private static let commandPoolSize = 2
  private static let publicSources = Setting.toggle(
    "MAGPIE_PUBLIC_SOURCES",
    "`off` stops all contact with the built-in sources of rates, catalogues, scores and news",
    default: true
  )
  private static let modules = Setting<[Feature]>(
    "MAGPIE_MODULES",
    "the modules to switch on, with commas",
    default: Feature.knownCases,
    shownAs: "all",
    expects: "a list of these: \(Feature.knownCases.map(\.rawValue).joined(separator: ", "))"
  ) { text in
    let names = Set(text.lowercased().split { $0 == "," || $0 == " " })
    let known = Feature.knownCases.filter { names == ["all"] || names.contains($0.rawValue[...]) }
    return names == ["all"] || known.count == names.count ? known : nil
  }

  public let dataFolder: String
  public let databaseURL: String
  let poolSize: Int
  /// Without a trailing slash.
  public let publicURL: String
  /// True once Magpie listens beyond loopback or has a public address.
  public let isExposed: Bool
  public let features: [Feature]
  public let usesPublicSources: Bool
  public let limitsRequests: Bool

  /// For a command, which keeps no request waiting. Each connection costs it a new process in
  /// PostgreSQL, which has to plan every statement anew.
  public static func spareConnections(in environment: inout Environment) {
    guard environment.variables[poolSize.name, default: ""].isEmpty else { return }
    environment.variables[poolSize.name] = String(commandPoolSize)
  }

  public init(_ environment: Environment) throws {
    dataFolder = try environment.dataFolder()
    let socketFolder =
      dataFolder.addingPercentEncoding(withAllowedCharacters: .alphanumerics) ?? dataFolder
    databaseURL =
      try environment.value(of: Self.databaseURL)
      ?? "postgresql://magpie@/magpie?port=5432&host=\(socketFolder)%2Fpostgres"
    poolSize = try environment.value(of: Self.poolSize)
    let listen = try environment.value(of: .listen)
    let givenURL = try environment.value(of: .publicURL)
    publicURL =
      try givenURL
      ?? "\(environment.value(of: .tlsCertificate) == nil ? "http" : "https")://\(listen)"
    let publicHost = URL(string: publicURL)?.host() ?? ""
    isExposed = !listen.isLoopback || !SocketAddress.tcp(host: publicHost, port: 0).isLoopback
    features = try environment.value(of: Self.modules)
    usesPublicSources = try environment.value(of: Self.publicSources)
    limitsRequests = try environment.value(of: .rateLimit)
  }
}
