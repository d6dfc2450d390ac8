/// One page of a public Amazon wish list: the answer of `magpie-scraper --wishlist URL`.
public struct WishListPage: Codable, Sendable, Equatable {
  public enum Status: String, Codable, Sendable {
    case ok, error, blocked
    /// The list is private or gone, or the page is no wish list.
    case notFound = "not_found"
  }

  public struct Item: Codable, Sendable, Equatable {
    public var url: String
    public var title: String
    @WrittenAsNull public var price: ShownPrice?

    public init(url: String, title: String, price: ShownPrice?) {
      self.url = url
      self.title = title
      self.price = price
    }
  }

  public var status: Status
  public var items: [Item]
  /// The address of the next page, if there is one.
  public var next: String?
  public var message: String?
  public var cause: FailureCause?
  public var retryAfter: Int?
  /// How the page was fetched. Nil for a saved page.
  public var fetch: FetchReport?

  public init(
    status: Status,
    items: [Item] = [],
    next: String? = nil,
    message: String? = nil,
    cause: FailureCause? = nil,
    retryAfter: Int? = nil
  ) {
    self.status = status
    self.items = items
    self.next = next
    self.message = message
    self.cause = cause
    self.retryAfter = retryAfter
  }
}
