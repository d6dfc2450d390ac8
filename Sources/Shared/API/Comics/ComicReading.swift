public struct ComicToRead: Payload {
  public var series: ComicSeries
  public var issue: ComicIssue

  public init(series: ComicSeries, issue: ComicIssue) {
    self.series = series
    self.issue = issue
  }
}

public struct ComicRating: Payload {
  /// From 0.5 to 5 in halves; nil takes it back.
  public var rating: Double?

  public init(rating: Double? = nil) {
    self.rating = rating
  }
}

public struct ComicIssueIds: Payload {
  public var issueIds: [ComicIssue.ID]

  public init(issueIds: [ComicIssue.ID]) {
    self.issueIds = issueIds
  }
}

public struct ComicStatistics: Payload {
  public var seriesFollowed: Int
  /// Read to the last issue, and not known to go on.
  public var seriesFinished: Int
  public var issuesRead: Int
  /// The last twelve, oldest first.
  public var months: [ComicMonth]

  public init(seriesFollowed: Int, seriesFinished: Int, issuesRead: Int, months: [ComicMonth]) {
    self.seriesFollowed = seriesFollowed
    self.seriesFinished = seriesFinished
    self.issuesRead = issuesRead
    self.months = months
  }
}

public struct ComicMonth: Payload {
  public var firstDay: Day
  public var issuesRead: Int

  public init(firstDay: Day, issuesRead: Int) {
    self.firstDay = firstDay
    self.issuesRead = issuesRead
  }
}

public enum ComicReadingRoutes {
  public static let toRead = Route<Empty, Empty, Page<ComicToRead>>(
    "listComicsToRead",
    .get,
    "/comics/to-read",
    access: .user,
    summary: "The next unread issue of each followed series"
  )
  public static let statistics = Route<Empty, Empty, ComicStatistics>(
    "getComicStatistics",
    .get,
    "/comics/statistics",
    access: .user,
    summary: "How much the user has read"
  )
  public static let read = Route<ComicIssue.ID, Empty, ComicIssue>(
    "markComicRead",
    .put,
    "/comics/issues/{id}/read",
    access: .user,
    summary: "Mark an issue as read"
  )
  public static let unread = Route<ComicIssue.ID, Empty, Empty>(
    "markComicUnread",
    .delete,
    "/comics/issues/{id}/read",
    access: .user,
    summary: "Mark an issue as unread"
  )
  public static let readUpTo = Route<ComicIssue.ID, Empty, ComicIssueIds>(
    "markComicsReadUpTo",
    .post,
    "/comics/issues/{id}/read-up-to",
    access: .user,
    summary: "Mark an issue and all before it as read, and tell which were not yet"
  )
  public static let unreadMany = Route<Empty, ComicIssueIds, Empty>(
    "markComicsUnread",
    .post,
    "/comics/unread",
    access: .user,
    summary: "Mark several issues as unread"
  )
  public static let rate = Route<ComicIssue.ID, ComicRating, ComicIssue>(
    "rateComic",
    .put,
    "/comics/issues/{id}/rating",
    access: .user,
    summary: "Rate an issue"
  )

  static let group = RouteGroup(
    "Reading comics",
    feature: .comics,
    [toRead, statistics, read, unread, readUpTo, unreadMany, rate]
  )
}
