/// One page of a list. Pass `next` as `cursor` to get the following one; it is nil on the last.
public struct Page<Item: Payload>: Payload {
  public var items: [Item]
  public var next: String?

  public init(items: [Item], next: String? = nil) {
    self.items = items
    self.next = next
  }
}

/// The `limit` and `cursor` that every list takes.
public struct PageQuery: Payload {
  public static let defaultLimit = 50
  public static let maximumLimit = 200

  public var limit: Int?
  public var cursor: String?

  public init(limit: Int? = nil, cursor: String? = nil) {
    self.limit = limit
    self.cursor = cursor
  }
}

protocol PagedOutput {}

extension Page: PagedOutput {}
