public struct ComicSeries: Payload, Identifiable {
  public typealias ID = Identifier<ComicSeries>

  public var id: ID
  public var title: String
  public var year: Int?
  public var endYear: Int?
  public var volume: Int?
  public var publisher: String?
  public var description: String?
  public var coverUrl: String?
  /// Its page in the catalogue, which must be credited.
  public var sourceUrl: String?
  /// Added or imported by the user, and seen by nobody else.
  public var isOwn: Bool
  public var isFollowed: Bool
  public var issueCount: Int
  public var readCount: Int
  /// Magpie is fetching it from the catalogue; ask again for more.
  public var isFetching: Bool
  /// Nil for the user's own.
  public var source: ComicSource?
  /// A code such as `en`, where the catalogue tells.
  public var language: String?
  /// Its new issues go on the pull list.
  public var isPulled = false

  public init(
    id: ID,
    title: String,
    year: Int? = nil,
    endYear: Int? = nil,
    volume: Int? = nil,
    publisher: String? = nil,
    description: String? = nil,
    coverUrl: String? = nil,
    sourceUrl: String? = nil,
    isOwn: Bool,
    isFollowed: Bool,
    issueCount: Int,
    readCount: Int,
    isFetching: Bool
  ) {
    self.id = id
    self.title = title
    self.year = year
    self.endYear = endYear
    self.volume = volume
    self.publisher = publisher
    self.description = description
    self.coverUrl = coverUrl
    self.sourceUrl = sourceUrl
    self.isOwn = isOwn
    self.isFollowed = isFollowed
    self.issueCount = issueCount
    self.readCount = readCount
    self.isFetching = isFetching
  }
}

public struct NewComicSeries: Payload {
  public var title: String
  public var year: Int?
  public var issues: [NewComicIssue]?
  public var endYear: Int?
  public var publisher: String?
  public var description: String?

  public init(
    title: String,
    year: Int? = nil,
    issues: [NewComicIssue]? = nil,
    endYear: Int? = nil,
    publisher: String? = nil,
    description: String? = nil
  ) {
    self.title = title
    self.year = year
    self.issues = issues
    self.endYear = endYear
    self.publisher = publisher
    self.description = description
  }
}

public struct ComicSeriesUpdate: Payload {
  public var title: String?
  public var year: Nullable<Int>?
  public var endYear: Nullable<Int>?
  public var publisher: Nullable<String>?
  public var description: Nullable<String>?

  public init(
    title: String? = nil,
    year: Nullable<Int>? = nil,
    endYear: Nullable<Int>? = nil,
    publisher: Nullable<String>? = nil,
    description: Nullable<String>? = nil
  ) {
    self.title = title
    self.year = year
    self.endYear = endYear
    self.publisher = publisher
    self.description = description
  }
}

public struct ComicSeriesQuery: Payload {
  public enum Scope: String, APIEnum {
    case followed, own, catalogue
  }

  public var q: String?
  public var scope: Scope?

  public init(q: String? = nil, scope: Scope? = nil) {
    self.q = q
    self.scope = scope
  }
}

/// Up to ten issues in a row.
public struct ComicSection: Payload {
  /// From 0.
  public var index: Int
  public var firstNumber: String?
  public var lastNumber: String?
  public var issueCount: Int
  public var readCount: Int

  public init(
    index: Int,
    firstNumber: String? = nil,
    lastNumber: String? = nil,
    issueCount: Int,
    readCount: Int
  ) {
    self.index = index
    self.firstNumber = firstNumber
    self.lastNumber = lastNumber
    self.issueCount = issueCount
    self.readCount = readCount
  }
}

public struct ComicMatchRequest: Payload {
  /// A series of the catalogue.
  public var seriesId: ComicSeries.ID

  public init(seriesId: ComicSeries.ID) {
    self.seriesId = seriesId
  }
}

public struct ComicMatch: Payload {
  public var matchedCount: Int
  /// Issues that the catalogue lacks. They stay in the user's own series, which is deleted if there
  /// are none.
  public var remainingCount: Int

  public init(matchedCount: Int, remainingCount: Int) {
    self.matchedCount = matchedCount
    self.remainingCount = remainingCount
  }
}
