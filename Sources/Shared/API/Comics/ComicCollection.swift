import Money

/// Which of a user's three lists an issue is on.
public enum ComicHolding: String, OpenEnum {
  case owned, wished, unknown
  /// To be bought when it comes out.
  case pulled
}

public struct SaveComicHolding: Payload {
  public var holding: ComicHolding
  /// These two are for an owned issue. Left out, they stay as they are, and a newly owned issue was
  /// acquired today.
  public var paid: Nullable<Money>?
  public var acquiredOn: Nullable<Day>?

  public init(
    _ holding: ComicHolding,
    paid: Nullable<Money>? = nil,
    acquiredOn: Nullable<Day>? = nil
  ) {
    self.holding = holding
    self.paid = paid
    self.acquiredOn = acquiredOn
  }
}

public struct ComicCollectionQuery: Payload {
  public var holding: ComicHolding

  public init(holding: ComicHolding) {
    self.holding = holding
  }
}

public struct ComicCollectionTotal: Payload {
  public var count: Int
  /// How many have neither a price paid nor a cover price.
  public var unpriced: Int
  /// Of the prices paid, or else the cover prices; one for each currency.
  public var totals: [Money]

  public init(count: Int, unpriced: Int, totals: [Money]) {
    self.count = count
    self.unpriced = unpriced
    self.totals = totals
  }
}

public enum ComicCollectionRoutes {
  public static let list = Route<Empty, ComicCollectionQuery, Page<ComicIssue>>(
    "listComicCollection",
    .get,
    "/comics/collection",
    access: .user,
    summary: "The owned, wished or pulled issues"
  )
  public static let total = Route<Empty, ComicCollectionQuery, ComicCollectionTotal>(
    "getComicCollectionTotal",
    .get,
    "/comics/collection/total",
    access: .user,
    summary: "How many issues are on one of these lists, and what they cost"
  )
  public static let save = Route<ComicIssue.ID, SaveComicHolding, ComicIssue>(
    "saveComicHolding",
    .put,
    "/comics/issues/{id}/holding",
    access: .user,
    summary: "Put an issue on the owned, wish or pull list"
  )
  public static let remove = Route<ComicIssue.ID, Empty, Empty>(
    "removeComicHolding",
    .delete,
    "/comics/issues/{id}/holding",
    access: .user,
    summary: "Take an issue off the list that it is on"
  )
  public static let pull = Route<ComicSeries.ID, Empty, ComicSeries>(
    "pullComicSeries",
    .put,
    "/comics/series/{id}/pull",
    access: .user,
    summary: "Follow a series, and put its issues from this week on onto the pull list"
  )
  public static let stopPulling = Route<ComicSeries.ID, Empty, Empty>(
    "stopPullingComicSeries",
    .delete,
    "/comics/series/{id}/pull",
    access: .user,
    summary: "Take a series off the pull list; it stays followed"
  )

  static let group = RouteGroup(
    "Comic collection",
    feature: .comics,
    [list, total, save, remove, pull, stopPulling]
  )
}
