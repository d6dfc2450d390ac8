import Money

/// One item in several shops, with one rule on the cheapest.
public struct Comparison: Payload, Identifiable {
  public typealias ID = Identifier<Comparison>

  public struct Offer: Payload {
    public var product: Product
    /// Price plus shipping less coupon, in the comparison's currency. Nil when out of stock or
    /// without a rate.
    public var total: Money?
    /// `total` for a kilogram, a litre or a piece.
    public var unitTotal: UnitCost?

    public init(product: Product, total: Money? = nil) {
      self.product = product
      self.total = total
    }
  }

  public var id: ID
  public var name: String
  public var rule: AlertRule
  public var alreadyMet: Bool
  /// Cheapest first.
  public var offers: [Offer]
  /// Set when any offer was converted.
  public var rateDate: Day?
  /// The order and the rule go by `unitTotal`, among the offers that have one in `unit`.
  public var ranksByUnit = false
  public var unit: UnitCost.Unit?

  public init(
    id: ID,
    name: String,
    rule: AlertRule,
    alreadyMet: Bool,
    offers: [Offer],
    rateDate: Day? = nil
  ) {
    self.id = id
    self.name = name
    self.rule = rule
    self.alreadyMet = alreadyMet
    self.offers = offers
    self.rateDate = rateDate
  }
}

/// A comparison as one row of the tracked list.
public struct ComparisonBrief: Payload {
  public var id: Comparison.ID
  public var name: String
  public var listings: Int
  public var cheapest: Money?
  public var cheapestShop: String?

  public init(
    id: Comparison.ID,
    name: String,
    listings: Int,
    cheapest: Money?,
    cheapestShop: String?
  ) {
    self.id = id
    self.name = name
    self.listings = listings
    self.cheapest = cheapest
    self.cheapestShop = cheapestShop
  }
}

/// Each listing's price on the shelf, converted at today's rates.
public struct ComparisonChart: Payload {
  public struct Line: Payload {
    public var productId: Product.ID
    public var shop: String
    public var points: [PriceChart.Point]

    public init(productId: Product.ID, shop: String, points: [PriceChart.Point]) {
      self.productId = productId
      self.shop = shop
      self.points = points
    }
  }

  public var currency: Currency
  public var lines: [Line]

  public init(currency: Currency, lines: [Line]) {
    self.currency = currency
    self.lines = lines
  }
}

public struct NewComparison: Payload {
  public var productIds: [Product.ID]
  /// Defaults to the first product's title.
  public var name: String?
  public var rule: AlertRule?

  public init(productIds: [Product.ID], name: String? = nil, rule: AlertRule? = nil) {
    self.productIds = productIds
    self.name = name
    self.rule = rule
  }
}

public struct ComparisonUpdate: Payload {
  public var productIds: [Product.ID]?
  public var name: String?
  public var rule: AlertRule?
  /// It changes what a target means, so a target must be given again with it.
  public var ranksByUnit: Bool?

  public init(productIds: [Product.ID]? = nil, name: String? = nil, rule: AlertRule? = nil) {
    self.productIds = productIds
    self.name = name
    self.rule = rule
  }
}

public struct ProductFilter: Payload {
  public var productId: Product.ID?

  public init(productId: Product.ID? = nil) {
    self.productId = productId
  }
}

public enum ComparisonRoutes {
  public static let list = Route<Empty, ProductFilter, Page<Comparison>>(
    "listComparisons",
    .get,
    "/comparisons",
    access: .user,
    summary: "The user's groups of listings"
  )
  public static let create = Route<Empty, NewComparison, Comparison>(
    "createComparison",
    .post,
    "/comparisons",
    access: .user,
    status: 201,
    summary: "Group listings of one item"
  )
  public static let get = Route<Comparison.ID, Empty, Comparison>(
    "getComparison",
    .get,
    "/comparisons/{id}",
    access: .user,
    summary: "One group, cheapest first"
  )
  public static let chart = Route<Comparison.ID, ChartQuery, ComparisonChart>(
    "getComparisonChart",
    .get,
    "/comparisons/{id}/chart",
    access: .user,
    summary: "A line for each listing"
  )
  public static let update = Route<Comparison.ID, ComparisonUpdate, Comparison>(
    "updateComparison",
    .patch,
    "/comparisons/{id}",
    access: .user,
    summary: "Change its name, listings or rule"
  )
  public static let delete = Route<Comparison.ID, Empty, Empty>(
    "deleteComparison",
    .delete,
    "/comparisons/{id}",
    access: .user,
    summary: "Dissolve a group"
  )

  static let group = RouteGroup(
    "Comparisons",
    feature: .prices,
    [list, create, get, chart, update, delete]
  )
}
