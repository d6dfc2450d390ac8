import Foundation

public struct ComicCatalogue: Payload {
  public enum State: String, OpenEnum {
    /// The operator has given no Metron account.
    case off
    case working, unreachable
    /// Metron does not accept the account.
    case refused
    case unknown
  }

  public var state: State
  public var lastReplyAt: Date?
  public var waitingRequests: Int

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

public enum ComicCatalogueRoutes {
  public static let get = Route<Empty, Empty, ComicCatalogue>(
    "getComicCatalogue", .get, "/comics/catalogue", access: .user, summary: "How the sync with Metron is going")
  public static let search = Route<Empty, ComicSearch, ComicSearchProgress>(
    "searchMetron", .post, "/comics/catalogue/searches", access: .user,
    summary: "Have Metron searched for series; repeat it to learn when that is done")

  static let group = RouteGroup("Comic catalogue", feature: .comics, [get, search])
}
