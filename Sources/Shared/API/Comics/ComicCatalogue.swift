#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

public enum ComicSource: String, OpenEnum, PathParameter {
  case metron, unknown
  /// The Grand Comics Database.
  case gcd
}

/// Its own state is that of the source that searches go to: the first one that is on.
public struct ComicCatalogue: Payload {
  public enum State: String, OpenEnum {
    case off
    case working, unreachable
    /// It does not accept the account, or a visitor without one.
    case refused
    case unknown
  }

  public struct Source: Payload {
    public var source: ComicSource
    public var state: State
    public var lastReplyAt: Date?
    public var waitingRequests: Int
    /// False where the operator's settings decide whether it is on.
    public var isSwitchable: Bool
  }

  public var state: State
  public var lastReplyAt: Date?
  public var waitingRequests: Int
  public var sources: [Source] = []
  /// The usernames of those who can switch a source on, while none is.
  public var administrators: [String] = []

  public init(state: State, lastReplyAt: Date? = nil, waitingRequests: Int) {
    self.state = state
    self.lastReplyAt = lastReplyAt
    self.waitingRequests = waitingRequests
  }
}

public struct ComicSearchProgress: Payload {
  /// Once it is, the results are in `GET /comics/series`.
  public var isDone: Bool

  public init(isDone: Bool) {
    self.isDone = isDone
  }
}

public struct ComicSourceAccess: Payload {
  /// Metron needs an API token.
  public var token: String?

  public init(token: String? = nil) {
    self.token = token
  }
}

public enum ComicCatalogueRoutes {
  public static let get = Route<Empty, Empty, ComicCatalogue>(
    "getComicCatalogue",
    .get,
    "/comics/catalogue",
    access: .user,
    summary: "How the sync with each catalogue is going"
  )
  public static let search = Route<Empty, ComicSearch, ComicSearchProgress>(
    "searchMetron",
    .post,
    "/comics/catalogue/searches",
    access: .user,
    summary: "Have the catalogue searched for series; repeat it to learn when that is done"
  )
  public static let switchOn = Route<ComicSource, ComicSourceAccess, ComicCatalogue>(
    "switchComicSourceOn",
    .put,
    "/admin/comic-sources/{source}",
    access: .admin,
    summary: "Use a catalogue of comics"
  )
  public static let switchOff = Route<ComicSource, Empty, Empty>(
    "switchComicSourceOff",
    .delete,
    "/admin/comic-sources/{source}",
    access: .admin,
    summary: "Stop asking a catalogue, and forget its token; what was fetched stays"
  )

  static let group = RouteGroup(
    "Comic catalogue",
    feature: .comics,
    [get, search, switchOn, switchOff]
  )
}
