/// One line for `magpie-scraper --batch`.
public struct ScrapeRequest: Codable, Sendable, Equatable {
  /// How many a batch works on at once. The others wait for their turn.
  public static let batchWidth = 64

  /// Comes back in the answer.
  public var id: String?
  public var url: String
  /// A saved page to read in place of fetching.
  public var html: String?
  /// A CSS selector for the element that holds the price.
  public var selector: String?
  /// Further selectors, each answered in `selected`. They leave the reader's own price as it is.
  public var selectors: [String]?
  /// The `variant` of an earlier answer, to read that one whichever the shop shows first.
  public var variant: String?
  /// Run the page's JavaScript in headless Chromium first.
  public var render: Bool?
  /// How to get the page. A way that the scraper lacks gives place to its first; `fetch` in the
  /// answer tells.
  public var way: FetchWay?
  /// Add `candidates` to the answer.
  public var explain: Bool?
  /// Add the title and the other details even under `--price-only`.
  public var full: Bool?
  /// The `fetch.etag` of an earlier answer. If the shop says that the page is the same, the outcome
  /// is `unchanged`.
  public var etag: String?

  public init(
    id: String? = nil,
    url: String,
    html: String? = nil,
    selector: String? = nil,
    render: Bool? = nil,
    explain: Bool? = nil,
    full: Bool? = nil
  ) {
    self.id = id
    self.url = url
    self.html = html
    self.selector = selector
    self.render = render
    self.explain = explain
    self.full = full
  }
}
