import Money

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// A page as the user's browser shows it. It is read and not stored.
public struct SuppliedPage: Payload {
  public var url: String
  public var html: String
  /// The tracked product that the page is taken for. A page of another one is then refused, and not
  /// added.
  public var productId: Product.ID?
  /// The check that the page answers. Its link may have led elsewhere.
  public var checkId: BrowserCheck.ID?
  /// Where the price is, from now on. It holds for the caller alone.
  public var selector: String?
  /// The selector holds for all the caller's products at this shop.
  public var atShop: Bool?

  public init(url: String, html: String, productId: Product.ID? = nil, selector: String? = nil) {
    self.url = url
    self.html = html
    self.productId = productId
    self.selector = selector
  }
}

public struct PreviewPage: Payload {
  public var url: String
  public var html: String
  /// Any selector that matches the price here, such as one for an attribute that marks what the
  /// user clicked.
  public var selector: String?

  public init(url: String, html: String, selector: String? = nil) {
    self.url = url
    self.html = html
    self.selector = selector
  }
}

/// What Magpie reads on a supplied page, and what it knows of that product.
public struct PagePreview: Payload {
  public var url: String
  public var shop: String
  public var reading: TrialReading
  /// The reader doubts the amount.
  public var isUnsure = false
  /// For the element that the request's selector matched: one that will match on the shop's next
  /// page too.
  public var selector: String?
  public var product: Product?
  /// Listings of the same item that cost less than the page says, cheapest first.
  public var cheaper: [Product] = []

  public init(url: String, shop: String, reading: TrialReading) {
    self.url = url
    self.shop = shop
    self.reading = reading
  }
}

public struct TypedPrice: Payload {
  public var price: Money

  public init(price: Money) {
    self.price = price
  }
}

/// Lets a browser tell the pages of the user's products from all others, without asking about each.
public struct TrackedLinks: Payload {
  public struct Link: Payload {
    public var productId: Product.ID
    public var url: String
    public var shop: String
    /// At a shop that numbers its listings, any path with this word in it is the product's.
    public var item: String?
    /// With `item`, the only parameters that count.
    public var parameters: [String]

    public init(
      productId: Product.ID,
      url: String,
      shop: String,
      item: String?,
      parameters: [String]
    ) {
      self.productId = productId
      self.url = url
      self.shop = shop
      self.item = item
      self.parameters = parameters
    }
  }

  public var links: [Link]
  /// The names of parameters that never choose a product, and how other such names begin.
  public var ignoredParameters: [String]
  public var ignoredPrefixes: [String]

  public init(links: [Link], ignoredParameters: [String], ignoredPrefixes: [String]) {
    self.links = links
    self.ignoredParameters = ignoredParameters
    self.ignoredPrefixes = ignoredPrefixes
  }
}

/// A page that the server cannot get, for one of the user's browsers to read.
public struct BrowserCheck: Payload, Identifiable {
  public typealias ID = Identifier<BrowserCheck>

  public var id: ID
  public var productId: Product.ID
  public var url: String
  public var shop: String

  public init(id: ID, productId: Product.ID, url: String, shop: String) {
    self.id = id
    self.productId = productId
    self.url = url
    self.shop = shop
  }
}

public struct TakeBrowserCheck: Payload {
  /// Those that this browser may open.
  public var shops: [String]

  public init(shops: [String]) {
    self.shops = shops
  }
}

public struct BrowserWork: Payload {
  public var check: BrowserCheck?
  /// Without a check: more are due, and a shop's turn for one comes in so many seconds.
  public var retryAfter: Int?

  public init(check: BrowserCheck? = nil, retryAfter: Int? = nil) {
    self.check = check
    self.retryAfter = retryAfter
  }
}

public enum PageRoutes {
  private static let pageLimit = 8 << 20

  public static let supply = Route<Empty, SuppliedPage, Product>(
    "supplyPage",
    .post,
    "/pages",
    access: .user,
    status: 201,
    alsoAnswers: 200,
    bodyLimit: pageLimit,
    deadline: 60,
    summary:
      "Read a page that the user supplies, for them alone; it answers as adding a product does"
  )
  public static let preview = Route<Empty, PreviewPage, PagePreview>(
    "previewPage",
    .post,
    "/pages/preview",
    access: .user,
    bodyLimit: pageLimit,
    deadline: 60,
    summary: "Read a page that the user supplies, and store nothing"
  )
  public static let typePrice = Route<Product.ID, TypedPrice, Product>(
    "typePrice",
    .post,
    "/products/{id}/prices",
    access: .user,
    status: 201,
    summary: "Note today's price by hand, for the caller alone"
  )
  public static let trackedLinks = Route<Empty, Empty, TrackedLinks>(
    "listTrackedLinks",
    .get,
    "/pages/tracked",
    access: .user,
    summary: "How to recognise the pages of tracked products"
  )
  public static let takeCheck = Route<Empty, TakeBrowserCheck, BrowserWork>(
    "takeBrowserCheck",
    .post,
    "/pages/checks",
    access: .user,
    summary: "Take one of the user's due products that the server cannot get"
  )

  static let group = RouteGroup(
    "Pages",
    feature: .prices,
    [supply, preview, typePrice, trackedLinks, takeCheck]
  )
}
