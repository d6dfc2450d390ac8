public struct ComicList: Payload, Identifiable {
  public typealias ID = Identifier<ComicList>

  public var id: ID
  public var name: String
  public var issueCount: Int
  public var readCount: Int
  /// The first unread issue that is on sale.
  public var nextIssueId: ComicIssue.ID?

  public init(
    id: ID,
    name: String,
    issueCount: Int,
    readCount: Int,
    nextIssueId: ComicIssue.ID? = nil
  ) {
    self.id = id
    self.name = name
    self.issueCount = issueCount
    self.readCount = readCount
    self.nextIssueId = nextIssueId
  }
}

public struct ComicListName: Payload {
  public var name: String

  public init(name: String) {
    self.name = name
  }
}

public struct ComicListEntry: Payload, Identifiable {
  public typealias ID = Identifier<ComicListEntry>

  public var id: ID
  /// From 1.
  public var position: Int
  public var issue: ComicIssue

  public init(id: ID, position: Int, issue: ComicIssue) {
    self.id = id
    self.position = position
    self.issue = issue
  }
}

public struct ComicListPosition: Payload {
  /// From 1.
  public var position: Int

  public init(position: Int) {
    self.position = position
  }
}

public enum ComicListRoutes {
  public static let list = Route<Empty, Empty, Page<ComicList>>(
    "listComicLists",
    .get,
    "/comics/lists",
    access: .user,
    summary: "The user's reading lists"
  )
  public static let create = Route<Empty, ComicListName, ComicList>(
    "createComicList",
    .post,
    "/comics/lists",
    access: .user,
    status: 201,
    summary: "Start a reading list"
  )
  public static let get = Route<ComicList.ID, Empty, ComicList>(
    "getComicList",
    .get,
    "/comics/lists/{id}",
    access: .user,
    summary: "A reading list"
  )
  public static let rename = Route<ComicList.ID, ComicListName, ComicList>(
    "renameComicList",
    .patch,
    "/comics/lists/{id}",
    access: .user,
    summary: "Rename a reading list"
  )
  public static let delete = Route<ComicList.ID, Empty, Empty>(
    "deleteComicList",
    .delete,
    "/comics/lists/{id}",
    access: .user,
    summary: "Delete a reading list; what was read stays"
  )
  public static let entries = Route<ComicList.ID, Empty, Page<ComicListEntry>>(
    "listComicListEntries",
    .get,
    "/comics/lists/{id}/entries",
    access: .user,
    summary: "A list's issues, in its own order"
  )
  public static let add = Route<ComicList.ID, ComicIssueIds, ComicList>(
    "addToComicList",
    .post,
    "/comics/lists/{id}/entries",
    access: .user,
    summary: "Append the issues that a list lacks"
  )
  public static let move = Route<ComicListEntry.ID, ComicListPosition, Empty>(
    "moveComicListEntry",
    .patch,
    "/comics/list-entries/{id}",
    access: .user,
    summary: "Move an issue within its list"
  )
  public static let remove = Route<ComicListEntry.ID, Empty, Empty>(
    "removeComicListEntry",
    .delete,
    "/comics/list-entries/{id}",
    access: .user,
    summary: "Take an issue off a list"
  )

  static let group = RouteGroup(
    "Reading lists",
    feature: .comics,
    [list, create, get, rename, entries, add, move, remove, delete]
  )
}
