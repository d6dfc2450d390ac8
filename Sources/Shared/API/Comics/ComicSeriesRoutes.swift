public enum ComicSeriesRoutes {
  public static let list = Route<Empty, ComicSeriesQuery, Page<ComicSeries>>(
    "listComicSeries",
    .get,
    "/comics/series",
    access: .user,
    summary: "Search the catalogue and the user's own series"
  )
  public static let create = Route<Empty, NewComicSeries, ComicSeries>(
    "createComicSeries",
    .post,
    "/comics/series",
    access: .user,
    status: 201,
    summary: "Add a private series with its issues"
  )
  public static let get = Route<ComicSeries.ID, Empty, ComicSeries>(
    "getComicSeries",
    .get,
    "/comics/series/{id}",
    access: .user,
    summary: "A series"
  )
  public static let update = Route<ComicSeries.ID, ComicSeriesUpdate, ComicSeries>(
    "updateComicSeries",
    .patch,
    "/comics/series/{id}",
    access: .user,
    summary: "Change one's own series"
  )
  public static let sections = Route<ComicSeries.ID, Empty, Page<ComicSection>>(
    "listComicSections",
    .get,
    "/comics/series/{id}/sections",
    access: .user,
    summary: "A series' issues in tens"
  )
  public static let issues = Route<ComicSeries.ID, ComicSectionQuery, Page<ComicIssue>>(
    "listComicSeriesIssues",
    .get,
    "/comics/series/{id}/issues",
    access: .user,
    summary: "A series' issues, in reading order"
  )
  public static let addIssues = Route<ComicSeries.ID, NewComicIssues, ComicSeries>(
    "addComicIssues",
    .post,
    "/comics/series/{id}/issues",
    access: .user,
    summary: "Add the issues that one's own series lacks"
  )
  public static let match = Route<ComicSeries.ID, ComicMatchRequest, ComicMatch>(
    "matchComicSeries",
    .post,
    "/comics/series/{id}/match",
    access: .user,
    summary: "Move what was read in one's own series to the catalogue's"
  )
  public static let follow = Route<ComicSeries.ID, Empty, ComicSeries>(
    "followComicSeries",
    .put,
    "/comics/series/{id}/follow",
    access: .user,
    summary: "Follow a series"
  )
  public static let unfollow = Route<ComicSeries.ID, Empty, Empty>(
    "unfollowComicSeries",
    .delete,
    "/comics/series/{id}/follow",
    access: .user,
    summary: "Stop following; what was read stays"
  )
  public static let delete = Route<ComicSeries.ID, Empty, Empty>(
    "deleteComicSeries",
    .delete,
    "/comics/series/{id}",
    access: .user,
    summary: "Delete one's own series"
  )

  static let group = RouteGroup(
    "Comic series",
    feature: .comics,
    [list, create, get, update, sections, issues, addIssues, match, follow, unfollow, delete]
  )
}

public struct ComicSectionQuery: Payload {
  public var section: Int?

  public init(section: Int? = nil) {
    self.section = section
  }
}
