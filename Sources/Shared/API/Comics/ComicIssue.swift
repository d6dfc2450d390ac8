import Money

public struct ComicIssue: Payload, Identifiable {
  public typealias ID = Identifier<ComicIssue>

  public var id: ID
  public var seriesId: ComicSeries.ID
  public var seriesTitle: String
  public var seriesYear: Int?
  public var publisher: String?
  /// Text, such as `½` or `1.MU`.
  public var number: String?
  public var title: String?
  public var onSaleDate: Day?
  public var coverDate: Day?
  public var coverUrl: String?
  public var isOnSale: Bool
  public var isOwn: Bool
  public var isFollowed: Bool
  public var isRead: Bool
  /// Nil for what was imported as read.
  public var readOn: Day?
  public var rating: Double?
  /// Magpie is fetching its cover or details; ask again for more.
  public var isFetching: Bool
  /// Only where one issue is asked for.
  public var details: ComicIssueDetails?
  /// Nil for the user's own.
  public var source: ComicSource?
  public var coverPrice: Money?
  public var holding: ComicHolding?
  /// These two are for an owned issue.
  public var paid: Money?
  public var acquiredOn: Day?

  public init(
    id: ID,
    seriesId: ComicSeries.ID,
    seriesTitle: String,
    seriesYear: Int? = nil,
    publisher: String? = nil,
    number: String? = nil,
    title: String? = nil,
    onSaleDate: Day? = nil,
    coverDate: Day? = nil,
    coverUrl: String? = nil,
    isOnSale: Bool,
    isOwn: Bool,
    isFollowed: Bool,
    isRead: Bool,
    readOn: Day? = nil,
    rating: Double? = nil,
    isFetching: Bool,
    details: ComicIssueDetails? = nil
  ) {
    self.id = id
    self.seriesId = seriesId
    self.seriesTitle = seriesTitle
    self.seriesYear = seriesYear
    self.publisher = publisher
    self.number = number
    self.title = title
    self.onSaleDate = onSaleDate
    self.coverDate = coverDate
    self.coverUrl = coverUrl
    self.isOnSale = isOnSale
    self.isOwn = isOwn
    self.isFollowed = isFollowed
    self.isRead = isRead
    self.readOn = readOn
    self.rating = rating
    self.isFetching = isFetching
    self.details = details
  }
}

public struct ComicIssueDetails: Payload {
  public var description: String?
  public var creators: [ComicCreator]
  /// Its page in the catalogue, which must be credited.
  public var sourceUrl: String?
  public var previousId: ComicIssue.ID?
  public var nextId: ComicIssue.ID?

  public init(
    description: String? = nil,
    creators: [ComicCreator],
    sourceUrl: String? = nil,
    previousId: ComicIssue.ID? = nil,
    nextId: ComicIssue.ID? = nil
  ) {
    self.description = description
    self.creators = creators
    self.sourceUrl = sourceUrl
    self.previousId = previousId
    self.nextId = nextId
  }
}

public struct ComicCreator: Payload {
  public var name: String
  public var roles: [String]

  public init(name: String, roles: [String]) {
    self.name = name
    self.roles = roles
  }
}

public struct NewComicIssue: Payload {
  public var number: String?
  public var onSaleDate: Day?
  public var title: String?
  public var description: String?
  public var coverPrice: Money?

  public init(
    number: String? = nil,
    onSaleDate: Day? = nil,
    title: String? = nil,
    description: String? = nil
  ) {
    self.number = number
    self.onSaleDate = onSaleDate
    self.title = title
    self.description = description
  }
}

public struct NewComicIssues: Payload {
  public var issues: [NewComicIssue]

  public init(issues: [NewComicIssue]) {
    self.issues = issues
  }
}

public struct ComicIssueUpdate: Payload {
  public var number: Nullable<String>?
  public var onSaleDate: Nullable<Day>?
  public var title: Nullable<String>?
  public var description: Nullable<String>?
  public var coverPrice: Nullable<Money>?

  public init(
    number: Nullable<String>? = nil,
    onSaleDate: Nullable<Day>? = nil,
    title: Nullable<String>? = nil,
    description: Nullable<String>? = nil
  ) {
    self.number = number
    self.onSaleDate = onSaleDate
    self.title = title
    self.description = description
  }
}
