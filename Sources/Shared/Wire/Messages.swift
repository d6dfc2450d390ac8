import Runtime
import Settings

public struct WireRequest: Sendable {
  public var operation: String
  /// The values of the route's path parameters, in order.
  public var path: [String]
  public var query: [String: String]
  /// Names are in lower case.
  public var headers: [String: String]
  public var client: String
  /// Names the request in the logs of every tier.
  public var trace: String?
  /// Seconds.
  public var deadline: Int
  public var body: WireBody

  public init(
    operation: String,
    path: [String] = [],
    query: [String: String] = [:],
    headers: [String: String] = [:],
    client: String = "127.0.0.1",
    trace: String? = nil,
    deadline: Int = 30,
    body: WireBody = .none
  ) {
    self.operation = operation
    self.path = path
    self.query = query
    self.headers = headers
    self.client = client
    self.trace = trace
    self.deadline = deadline
    self.body = body
  }
}

public struct WireResponse: Sendable {
  public var status: Int
  public var headers: [String: String]
  public var body: WireBody
  /// Its request's, kept until it is sent, so that one user's unsent replies cannot pile up.
  public var place: FairSemaphore.Place?

  public init(status: Int, headers: [String: String] = [:], body: WireBody = .none) {
    self.status = status
    self.headers = headers
    self.body = body
  }
}

public enum WireBody: Sendable {
  case none
  /// One valid JSON value.
  case json([UInt8])
  case binary(Spool)
  /// Only in a response. Ending the iteration ends the subscription.
  case events(AsyncStream<WireEvent>)

  public var bytes: [UInt8] {
    get throws {
      switch self {
      case .json(let bytes): bytes
      case .binary(let file): try file.read()
      case .none, .events: []
      }
    }
  }
}

public struct WireEvent: Sendable {
  public let name: String
  public let json: [UInt8]

  public init(name: String, json: [UInt8]) {
    self.name = name
    self.json = json
  }
}

public struct WireError: Error, CustomStringConvertible {
  public let description: String

  init(_ description: String) {
    self.description = description
  }
}

/// Before a gateway takes in a large body, it asks whether the sender may call the operation in
/// `path`, and who they are.
public enum WireAdmission {
  public static let operation = "admitBody"
  public static let senderHeader = "Sender"
}

public enum WireLimits {
  public static let version = 1
  public static let line = 16 << 20
  public static let greetingLine = 4096
  public static let binaryBody = 1 << 30
  public static let bodyDepth = 32
  /// Before base64.
  static let chunk = 48 << 10
}

/// Where the server listens, and what a gateway must know to be let in.
public struct WireEndpoint: Sendable {
  public static let settings = [addressesSetting.help, secretSetting.help]

  private static let addressesSetting = Setting<[SocketAddress]>(
    "MAGPIE_SERVER",
    "where the server listens and the gateway connects; a gateway takes several, with commas",
    default: [],
    shownAs: "a socket in the data folder",
    expects: "unix:PATH or HOST:PORT"
  ) { text in
    let addresses = text.split(separator: ",").map { SocketAddress(String($0.drop { $0 == " " })) }
    return addresses.contains(nil) ? nil : addresses.compactMap(\.self)
  }
  private static let secretSetting = Setting.secret(
    "MAGPIE_SERVER_SECRET",
    "shared by servers and gateways that talk over TCP"
  )

  public let addresses: [SocketAddress]
  let secret: String?

  public init(_ environment: Environment) throws {
    let given = try environment.value(of: Self.addressesSetting)
    addresses = try given.isEmpty ? [.unix(environment.dataFolder() + "/server.sock")] : given
    secret = try environment.value(of: Self.secretSetting)
    guard secret != nil || addresses.allSatisfy({ $0.host == nil }) else {
      throw SettingError(
        """
        MAGPIE_SERVER is a TCP address, so set the same MAGPIE_SERVER_SECRET for server and gateway.
        """
      )
    }
  }
}
