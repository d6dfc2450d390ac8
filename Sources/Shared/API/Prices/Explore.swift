import Money

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

public enum Ranking: String, APIEnum, PathParameter {
  /// The last change, where it was a fall and the product is in stock.
  case drop
  case dropPercent = "drop-percent"
  /// From the highest price to the lowest.
  case range
  case rangePercent = "range-percent"
  case mostTracked = "most-tracked"
}

public struct RankedProduct: Payload {
  public var product: Product
  /// The drop or the range; nil for `most-tracked`.
  public var amount: Money?
  public var percent: Double?

  public init(product: Product, amount: Money? = nil, percent: Double? = nil) {
    self.product = product
    self.amount = amount
    self.percent = percent
  }
}

public struct CategoryFilter: Payload {
  /// Category ids; a product in any of them is listed.
  public var categories: [String]?
  /// Department ids; a product in any of them is listed.
  public var departments: [String]?

  public init(categories: [String]? = nil) {
    self.categories = categories
  }
}

public struct ProductSearch: Payload {
  /// Forgives typos and accents. Without it, the newest products are listed.
  public var q: String?
  public var categories: [String]?
  public var departments: [String]?

  public init(q: String? = nil, categories: [String]? = nil) {
    self.q = q
    self.categories = categories
  }
}

public struct ProductCategory: Payload, Equatable {
  public var id: String
  public var name: String
  public var count: Int

  public init(id: String, name: String, count: Int) {
    self.id = id
    self.name = name
    self.count = count
  }
}

public struct PricesHome: Payload {
  /// Empty for a visitor.
  public var lastTracked: [Tracking]
  public var mostTracked: [Product]
  public var categories: [ProductCategory]
  public var departments: [DepartmentCount] = []
  /// What others track together with the caller's products.
  public var suggestions: [Product]

  public init(
    lastTracked: [Tracking],
    mostTracked: [Product],
    categories: [ProductCategory],
    suggestions: [Product]
  ) {
    self.lastTracked = lastTracked
    self.mostTracked = mostTracked
    self.categories = categories
    self.suggestions = suggestions
  }
}

/// A product in few bytes, for a widget or a watch.
public struct FeedItem: Payload, Identifiable {
  public var id: Product.ID
  public var title: String
  public var price: Money?
  public var changePercent: Double?
  public var trackers: Int
  public var sparkline: [Amount]
  /// The product's screen in the web app.
  public var link: String

  public init(
    id: Product.ID,
    title: String,
    price: Money? = nil,
    changePercent: Double? = nil,
    trackers: Int,
    sparkline: [Amount],
    link: String
  ) {
    self.id = id
    self.title = title
    self.price = price
    self.changePercent = changePercent
    self.trackers = trackers
    self.sparkline = sparkline
    self.link = link
  }
}

public struct Feed: Payload {
  public var items: [FeedItem]

  public init(items: [FeedItem]) {
    self.items = items
  }
}

public enum ExploreRoutes {
  public static let ranking = Route<Ranking, CategoryFilter, Page<RankedProduct>>(
    "listRanking",
    .get,
    "/rankings/{kind}",
    access: .visitor,
    summary: "A ranking; amounts rank by converted value"
  )
  public static let search = Route<Empty, ProductSearch, Page<Product>>(
    "searchProducts",
    .get,
    "/products",
    access: .visitor,
    summary: "Search the listed products"
  )
  public static let categories = Route<Empty, Empty, Page<ProductCategory>>(
    "listCategories",
    .get,
    "/categories",
    access: .visitor,
    summary: "The categories, largest first"
  )
  public static let departments = Route<Empty, Empty, Page<DepartmentCount>>(
    "listDepartments",
    .get,
    "/departments",
    access: .visitor,
    summary: "The departments in use, largest first"
  )
  public static let home = Route<Empty, Empty, PricesHome>(
    "getPricesHome",
    .get,
    "/prices/home",
    access: .visitor,
    summary: "What the home screen shows"
  )
  public static let topFeed = Route<Ranking, Empty, Feed>(
    "getTopFeed",
    .get,
    "/feeds/top/{kind}",
    access: .visitor,
    summary: "The top ten of a ranking, compact"
  )
  public static let trackedFeed = Route<Empty, Empty, Feed>(
    "getTrackedFeed",
    .get,
    "/feeds/tracked",
    access: .user,
    summary: "The ten tracked products that changed last, compact"
  )
  public static let productFeed = Route<Product.ID, Empty, FeedItem>(
    "getProductFeed",
    .get,
    "/feeds/products/{id}",
    access: .visitor,
    summary: "One product, compact"
  )

  static let group = RouteGroup(
    "Explore",
    feature: .prices,
    [ranking, search, categories, departments, home, topFeed, trackedFeed, productFeed]
  )
}
