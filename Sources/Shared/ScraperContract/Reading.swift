/// What the scraper found at one address.
public struct Reading: Codable, Sendable, Equatable {
  /// Rises whenever a release may read the same page differently.
  public static let currentReader = 2

  public var id: String?
  /// Canonical, and after redirects: a short link has become the product's address.
  public var url: String
  public var status: ReadingStatus
  /// What a buyer pays now for one new item.
  @WrittenAsNull public var price: ShownPrice?
  public var evidence: Evidence?
  /// How likely it is that `price` is right, from 0 to 1.
  public var confidence: Double?
  /// One answer for each of the request's `selectors`, in their order.
  public var selected: [SelectorReading]?
  /// Identifies the size or colour that was read, on a page that has several.
  public var variant: String?
  /// The country that the shop priced the delivery for, when it is not the shop's own.
  public var destination: String?
  /// What the page calls itself. Given with `--price-only` too, to tell whether it is still the
  /// same product.
  public var heading: String?
  /// The ASIN, or the shop's own article number. Given with `--price-only` too.
  public var sku: String?
  public var listPrice: ShownPrice?
  public var shipping: ShownPrice?
  public var usedPrice: ShownPrice?
  public var coupon: Coupon?
  public var seller: String?
  public var unitPrice: UnitPrice?
  /// Every size or colour, on a page that lists several.
  public var variants: [ProductVariant]?
  /// Used, other sellers', members' and subscription prices.
  public var offers: [OtherOffer]?
  /// What sort of page the reader takes it for. Nil when no page was reached.
  public var pageKind: PageKind?
  public var reader: Int

  /// Why there is no reading, as a sentence and as a code.
  public var message: String?
  public var cause: FailureCause?
  /// How many seconds the shop asked to be left alone.
  public var retryAfter: Int?
  /// How the page was fetched. Nil for a saved page.
  public var fetch: FetchReport?

  public var title: String?
  public var description: String?
  /// From the broadest to the narrowest, joined by ` > `.
  public var category: String?
  public var department: Department?
  public var images: [String]?
  public var brand: String?
  public var gtin: String?
  /// With `explain`: every amount that was considered, best first.
  public var candidates: [PriceCandidate]?

  public init(
    id: String? = nil,
    url: String,
    status: ReadingStatus,
    price: ShownPrice? = nil,
    evidence: Evidence? = nil,
    sku: String? = nil,
    title: String? = nil,
    message: String? = nil,
    cause: FailureCause? = nil
  ) {
    self.id = id
    self.url = url
    self.status = status
    self.price = price
    self.evidence = evidence
    self.sku = sku
    self.title = title
    self.message = message
    self.cause = cause
    reader = Self.currentReader
  }
}

public enum ReadingStatus: String, Codable, Sendable, CaseIterable {
  case inStock = "in_stock"
  case outOfStock = "out_of_stock"
  case noOffer = "no_offer"
  case error
  case blocked
  case notFound = "not_found"
  case notProduct = "not_product"

  public var exitCode: Int32 {
    switch self {
    case .inStock, .outOfStock, .noOffer: 0
    case .error: 1
    case .blocked: 3
    case .notFound, .notProduct: 4
    }
  }
}

public enum PageKind: String, Codable, Sendable, CaseIterable {
  case product, list, search, home, error, other
}

public enum FailureCause: String, Codable, Sendable, CaseIterable {
  case invalidRequest = "invalid-request"
  case invalidURL = "invalid-url"
  case invalidSelector = "invalid-selector"
  case selectorUnmatched = "selector-unmatched"
  case unreadableFile = "unreadable-file"
  case addressRefused = "address-refused"
  case timeout
  case network
  case tooLarge = "too-large"
  case httpStatus = "http-status"
  case emptyPage = "empty-page"
  /// With `not_product` or `no_offer`: scripts draw the page, so a browser may find more.
  case needsJavaScript = "needs-javascript"
  case renderFailed = "render-failed"
  /// The causes of `blocked`: a puzzle for a person, a test for a browser, a plain refusal, too
  /// many requests.
  case captcha, challenge, refused
  case rateLimited = "rate-limited"
}
