public struct ComicSearch: Payload {
  /// Words of a title, perhaps with a year and an issue's number: `saga 2012 #3`.
  public var q: String

  public init(q: String) {
    self.q = q
  }
}

public struct ComicReleaseQuery: Payload {
  /// Weeks start on Monday, in the user's time zone.
  public enum Period: String, APIEnum {
    case thisWeek = "this-week"
    case nextWeek = "next-week"
    case thisMonth = "this-month"
  }

  public var period: Period?
  /// The start of a publisher's name, in any letter case.
  public var publisher: String?
  public var followed: Bool?

  public init(period: Period? = nil, publisher: String? = nil, followed: Bool? = nil) {
    self.period = period
    self.publisher = publisher
    self.followed = followed
  }
}

public struct ComicPublisher: Payload {
  public var name: String

  public init(name: String) {
    self.name = name
  }
}

public enum ComicIssueRoutes {
  public static let releases = Route<Empty, ComicReleaseQuery, Page<ComicIssue>>(
    "listComicReleases",
    .get,
    "/comics/up-next",
    access: .user,
    summary: "What goes on sale"
  )
  public static let publishers = Route<Empty, Empty, Page<ComicPublisher>>(
    "listComicPublishers",
    .get,
    "/comics/publishers",
    access: .user,
    summary: "Publishers, those with the most series first"
  )
  public static let search = Route<Empty, ComicSearch, Page<ComicIssue>>(
    "searchComicIssues",
    .get,
    "/comics/issues",
    access: .user,
    summary: "Search for issues"
  )
  public static let get = Route<ComicIssue.ID, Empty, ComicIssue>(
    "getComicIssue",
    .get,
    "/comics/issues/{id}",
    access: .user,
    summary: "An issue"
  )
  public static let update = Route<ComicIssue.ID, ComicIssueUpdate, ComicIssue>(
    "updateComicIssue",
    .patch,
    "/comics/issues/{id}",
    access: .user,
    summary: "Change an issue of one's own series"
  )
  public static let delete = Route<ComicIssue.ID, Empty, Empty>(
    "deleteComicIssue",
    .delete,
    "/comics/issues/{id}",
    access: .user,
    summary: "Delete an issue of one's own series"
  )

  static let group = RouteGroup(
    "Comic issues",
    feature: .comics,
    [releases, publishers, search, get, update, delete]
  )
}
